def heads():
    return "heads"


def tails():
    return "tails"


def coin(front):
    def with_back(back):
        def toss(times):
            return back() * times

        return toss

    return with_back


print(coin(heads)(tails)(2))
