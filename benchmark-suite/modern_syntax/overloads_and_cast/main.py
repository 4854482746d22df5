from typing import cast, overload


class Euro:
    def symbol(self):
        return "EUR"


class Pound:
    def symbol(self):
        return "GBP"


@overload
def wallet(coin: Euro) -> Euro: ...
@overload
def wallet(coin: Pound) -> Pound: ...
def wallet(coin):
    return coin


def pay():
    return cast(Pound, wallet(Euro())).symbol()


print(pay())
