def checked(function):
    assert function is not None
    return function


def inflate():
    return "inflated"


def deflate():
    return "deflated"


def launch():
    return checked(inflate)()


def pack_away():
    return checked(deflate)()


print(launch(), pack_away())
