class Boat:
    def travel(self):
        return "sail"


class Plane:
    def travel(self):
        return "fly"


class Hovercraft(Boat, Plane):
    pass


class Seaplane(Plane, Boat):
    pass


def cross_channel():
    return Hovercraft().travel()


def cross_ocean():
    return Seaplane().travel()


print(cross_channel(), cross_ocean())
