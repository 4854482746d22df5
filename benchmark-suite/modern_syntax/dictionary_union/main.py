def light():
    return "white"


def dark():
    return "black"


def serif():
    return "Times"


DEFAULTS = {"theme": light, "font": serif}
chosen = DEFAULTS | {"theme": dark}


def evening():
    return chosen["theme"](), chosen["font"]()


def factory_reset():
    return DEFAULTS["theme"]()


print(evening(), factory_reset())
