from enum import Enum


class Size(Enum):
    SMALL = "s"
    LARGE = "l"

    @classmethod
    def _missing_(cls, value):
        return cls.SMALL

    def millilitres(self):
        return 250

    def __call__(self):
        return "poured"


def order(code):
    return Size(code).millilitres()


print(order("l"), order("tiny"))
