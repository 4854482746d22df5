def english():
    return "hello"


def welsh():
    return "helo"


def choose_language():
    global greet
    greet = welsh


def preview_language():
    greet = english
    return greet.__name__


def welcome():
    return greet()


choose_language()
preview_language()
print(welcome())
