def first_aid():
    return "bandage"


def check_up():
    return "all well"


def reception(urgent):
    treat = check_up
    if urgent:
        treat = first_aid
        return treat.__name__
    return treat()


print(reception(True), reception(False))
