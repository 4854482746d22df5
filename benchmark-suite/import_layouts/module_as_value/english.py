NAME = "English"


def greet():
    return "hello"
