from functools import reduce


class Pile:
    def add(self, other):
        return self


class Leaf:
    def add(self, other):
        return self


def rake(pile, leaf):
    return pile.add(leaf)


def tidy():
    return reduce(rake, [Leaf(), Leaf()], Pile())


tidy()
