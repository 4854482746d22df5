class Bid:
    def __init__(self, amount):
        self.amount = amount

    def __lt__(self, other):
        return self.amount < other.amount

    def __le__(self, other):
        return self.amount <= other.amount


def outbids(new, old):
    return new > old


print(outbids(Bid(12), Bid(10)))
