class Car:
    def toll(self):
        return 2


class Van:
    def toll(self):
        return 3


class Bicycle:
    def toll(self):
        return 0

    def wave(self):
        return "ring ring"


def barrier(vehicle):
    match vehicle:
        case Car() | Van():
            return vehicle.toll()
        case _:
            return vehicle.wave()


print([barrier(vehicle) for vehicle in (Car(), Van(), Bicycle())])
