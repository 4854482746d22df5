from dataclasses import dataclass, field


class Basket:
    def total(self):
        return 0


class Wishlist:
    def total(self):
        return 250


@dataclass
class Shopper:
    basket: object = field(default_factory=Basket)
    wishes: object = field(default_factory=Wishlist)


def pay(shopper):
    return shopper.basket.total()


print(pay(Shopper()))
