class Motor:
    def start(self):
        return "hum"


class Diesel:
    def start(self):
        return "rumble"


class Vehicle:
    def __init__(self, engine):
        self.engine = engine


class Tram(Vehicle):
    def __init__(self):
        super().__init__(Motor())

    def depart(self):
        return self.engine.start()


class Lorry(Vehicle):
    def __init__(self):
        super().__init__(Diesel())

    def depart(self):
        return self.engine.start()


print(Tram().depart(), Lorry().depart())
