def hatch():
    return "chick"


def sprout():
    return "seedling"


def after(days, event):
    if days == 0:
        return event
    return after(days - 1, event)


def coop():
    return after(21, hatch)()


def garden():
    return after(7, sprout)()


print(coop(), garden())
