def sweep():
    return "swept"


def mop():
    return "mopped"


def dust():
    return "dusted"


print(sweep(), mop.__name__, "dust()")
