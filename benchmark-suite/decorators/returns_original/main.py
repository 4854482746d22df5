def public(function):
    function.is_public = True
    return function


@public
def opening_hours():
    return "9 to 5"


@public
def address():
    return "1 Quay Street"


def door_sign():
    return opening_hours()


def envelope():
    return address()


print(door_sign(), envelope())
