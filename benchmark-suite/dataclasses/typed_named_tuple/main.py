from typing import NamedTuple


def walk():
    return "on foot"


def cycle():
    return "by bicycle"


class Trip(NamedTuple):
    place: str
    travel: object = walk

    def go(self):
        return self.travel()


class Game:
    def go(self):
        return cycle


print(Trip("park")._replace(place="shop").go())
