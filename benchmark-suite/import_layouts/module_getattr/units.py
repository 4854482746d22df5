def to_metres(feet):
    return feet * 0.3


def to_feet(metres):
    return metres / 0.3


RENAMED = {"to_meters": to_metres}


def __getattr__(name):
    if name not in RENAMED:
        raise AttributeError
    return RENAMED[name]
