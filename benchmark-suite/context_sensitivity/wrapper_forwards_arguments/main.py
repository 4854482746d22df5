def logged(function):
    def wrapper(*args, **kwargs):
        print(function.__name__)
        return function(*args, **kwargs)

    return wrapper


class Tap:
    def open(self):
        return "water"


class Window:
    def open(self):
        return "air"


@logged
def fill(source):
    return source.open()


@logged
def ventilate(source):
    return source.open()


print(fill(Tap()), ventilate(source=Window()))
