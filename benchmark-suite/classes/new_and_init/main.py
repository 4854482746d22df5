class Page:
    def __new__(cls):
        return super().__new__(cls)

    def __init__(self):
        self.words = 0


class Blank:
    def __new__(cls):
        return ""

    def __init__(self):
        self.words = 0


def write():
    return Page()


def skip():
    return Blank()


write()
skip()
