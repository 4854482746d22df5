class Carriage:
    def inspect(self):
        return "clean"


class Walker:
    def __init__(self):
        self.left = 2

    def __next__(self):
        if self.left == 0:
            raise StopIteration
        self.left -= 1
        return Carriage()


class Train:
    def __iter__(self):
        return Walker()

    def __next__(self):
        return "the 9:15"

    def inspect(self):
        return "on time"


def patrol(train):
    for carriage in train:
        carriage.inspect()


patrol(Train())
