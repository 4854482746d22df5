def unavailable():
    return "closed for repairs"


def disabled(function):
    return unavailable


@disabled
def ride_lift():
    return "going up"


def visit():
    return ride_lift()


print(visit())
