class Reading:
    def show(self):
        return "21 degrees"


class Sensor:
    def __get__(self, owner, kind):
        return Reading()

    def show(self):
        return "a sensor"


class Room:
    fitted = Sensor()

    def __init__(self):
        self.spare = Sensor()


def display(room):
    return room.fitted.show()


def inventory(room):
    return room.spare.show()


print(display(Room()), inventory(Room()))
