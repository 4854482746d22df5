def dim():
    return 10


def brighten():
    return 100


at_dusk = at_bedtime = dim
at_dawn = brighten


def evening():
    return at_dusk()


def night():
    return at_bedtime()


print(evening(), night())
