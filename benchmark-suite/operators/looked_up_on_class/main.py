def rigged(other):
    return "heads"


class Coin:
    def __matmul__(self, other):
        return "tails"


def toss(coin):
    return coin @ "table"


def cheat(coin):
    return coin.__matmul__("table")


coin = Coin()
coin.__matmul__ = rigged
print(toss(coin), cheat(coin))
