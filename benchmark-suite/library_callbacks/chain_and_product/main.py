from itertools import chain, islice, product


class Shirt:
    def colour(self):
        return "white"


class Jumper:
    def colour(self):
        return "green"


class Hat:
    def colour(self):
        return "black"


def outfits():
    tops = islice(chain([Shirt()], [Jumper()]), 2)
    return [top.colour() for top, hat in product(tops, [Hat()])]


print(outfits())
