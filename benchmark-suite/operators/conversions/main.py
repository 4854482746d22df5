class Floor:
    def __index__(self):
        return 1

    def __int__(self):
        return 1

    def __round__(self):
        return 1

    def __float__(self):
        return 1.0


def department(floor):
    return ["food", "toys"][floor]


def button(floor):
    return int(floor)


def nearest(floor):
    return round(floor)


print(department(Floor()), button(Floor()), nearest(Floor()))
