def stairs():
    return "stairs"


def lift():
    return "lift"


def fire_escape():
    return "ladder"


def way_up(floor):
    def in_emergency():
        return fire_escape

    if floor < 3:
        return stairs
    return lift


for floor in (1, 9):
    route = way_up(floor)
    print(route())
