def raise_flag():
    return "up"


def lower_flag():
    return "down"


at_dawn, at_dusk = lambda: raise_flag(), lambda: lower_flag()


def morning():
    return at_dawn()


def evening():
    return at_dusk()


print(morning(), evening())
