class Date:
    def __add__(self, other):
        return NotImplemented


class Weekday:
    def __add__(self, other):
        return "a later weekday"


class Span:
    def __radd__(self, other):
        return "a later date"


def deadline():
    return Date() + Span()


def rota():
    return Weekday() + Span()


print(deadline(), rota())
