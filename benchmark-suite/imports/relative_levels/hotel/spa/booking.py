from ..prices import tax
from .prices import rate


def book():
    return rate() + tax()
