class Route:
    def __len__(self):
        return 3

    def __repr__(self):
        return "Route"

    def __str__(self):
        return "a scenic route"

    def __abs__(self):
        return 42.0


def stops(route):
    return len(route)


def debug(route):
    return repr(route)


def distance(route):
    return abs(route)


route = Route()
print(stops(route), debug(route), distance(route))
