from dataclasses import dataclass


class Shape:
    def __init__(self):
        self.sides = 0

    def __repr__(self):
        return "a shape"

    def __len__(self):
        return self.sides


@dataclass
class Polygon(Shape):
    sides: int


def describe():
    triangle = Polygon(3)
    return repr(triangle), len(triangle)


print(describe())
