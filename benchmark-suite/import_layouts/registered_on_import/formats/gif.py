from formats import READERS


def read():
    return "frames"


READERS["gif"] = read
