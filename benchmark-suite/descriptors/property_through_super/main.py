class Seat:
    @property
    def price(self):
        return 20


class Box(Seat):
    @property
    def price(self):
        return super().price * 3


class Standing(Seat):
    price = 5


def gala():
    return Box().price


def prom():
    return Standing().price


print(gala(), prom())
