def metres_up():
    return "m up"


def metres_along():
    return "m along"


def feet_up():
    return "ft up"


def miles_along():
    return "mi along"


UNITS = {
    "metric": {"height": metres_up, "distance": metres_along},
    "imperial": {"height": feet_up, "distance": miles_along},
}
print(UNITS["imperial"]["height"]())
