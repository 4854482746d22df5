class Vehicle:
    def __init__(self):
        self.moving = False

    def wheels(self):
        return 4


class Cycle(Vehicle):
    def wheels(self):
        return 2


class Tandem(Cycle):
    pass


print(Tandem().wheels())
