class Apple:
    def peel(self):
        return "with a knife"


class Banana:
    def peel(self):
        return "by hand"


def ripe(fruits):
    for fruit in fruits:
        yield fruit


def pie():
    return [fruit.peel() for fruit in ripe([Apple()])]


def smoothie():
    return [fruit.peel() for fruit in ripe([Banana()])]


print(pie(), smoothie())
