from functools import partial, reduce


def multiply(left, right):
    return left * right


def on_overflow():
    return "too big"


def scale(fallback, value):
    return value * 10


def volume(sides):
    return reduce(multiply, sides)


def in_millimetres(value):
    return partial(scale, on_overflow)(value)


print(volume([2, 3, 4]), in_millimetres(5))
