__all__ = ["perimeter"]


def perimeter():
    return 12


def area():
    return 9
