class Kettle:
    def read_heat(self):
        return self.degrees

    def write_heat(self, degrees):
        self.degrees = degrees

    def forget_heat(self):
        self.degrees = None

    heat = property(read_heat, write_heat, forget_heat)


def boil(kettle):
    kettle.heat = 100


def check(kettle):
    return kettle.heat


kettle = Kettle()
boil(kettle)
print(check(kettle))
