def stamp():
    return "stamped"


def collect(item):
    print("collected", item.__name__)
    return collect


collect(stamp)(stamp)(stamp)
