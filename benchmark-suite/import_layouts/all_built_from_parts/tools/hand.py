__all__ = ["saw"]


def saw():
    return "sawn"
