class Pencil:
    def write(self):
        return "grey"


class Pen:
    def write(self):
        return "blue"


def borrow(kind=Pencil):
    return kind()


def sketch():
    return borrow().write()


def sign():
    return borrow(Pen).write()


print(sketch(), sign())
