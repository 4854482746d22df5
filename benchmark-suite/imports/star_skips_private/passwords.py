from hashing import digest


def _salt():
    return "x9"


def scramble(word):
    return word[::-1]
