def north():
    return 0, 1


def south():
    return 0, -1


def east():
    return 1, 0


def west():
    return -1, 0


(up, down), (right, left) = (north, south), (east, west)
print(right())
