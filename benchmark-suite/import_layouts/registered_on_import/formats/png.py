from formats import READERS


def read():
    return "pixels"


READERS["png"] = read
