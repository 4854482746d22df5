class Oven:
    def switch_on(self):
        return "heating"


class Fan:
    def switch_on(self):
        return "spinning"


class Kitchen:
    def __init__(self, oven, fan):
        self.oven = oven
        self.fan = fan

    def bake(self):
        return self.oven.switch_on()

    def air(self):
        return self.fan.switch_on()


kitchen = Kitchen(Oven(), Fan())
print(kitchen.bake(), kitchen.air())
