import formats.png
from formats import READERS


def read():
    return READERS["png"]()


print(read())
