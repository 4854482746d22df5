class Violin:
    def __init__(self):
        self.strings = 4

    def tune(self):
        return "GDAE"


class Guitar:
    def __init__(self):
        self.strings = 6

    def tune(self):
        return "EADGBE"


def orchestra():
    return Violin().tune()


def band():
    return Guitar().tune()


print(orchestra(), band())
