class Price:
    def __format__(self, spec):
        return "4.50"

    def __repr__(self):
        return "Price(450)"

    def __str__(self):
        return "four fifty"


def receipt(price):
    return f"{price:>8}"


def debug(price):
    return f"{price!r}"


def read_out(price):
    return "that is %s" % price


print(receipt(Price()), debug(Price()), read_out(Price()))
