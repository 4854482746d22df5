class Square:
    def side(self):
        return 3

    area = lambda self: self.side() ** 2


class Coin:
    def side(self):
        return "heads"


print(Square().area())
