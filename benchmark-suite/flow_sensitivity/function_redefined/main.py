def plain():
    return "hello"


def formal():
    return "good evening"


def greeter():
    return plain


def greeter():
    return formal


def welcome():
    return greeter()()


print(welcome())
