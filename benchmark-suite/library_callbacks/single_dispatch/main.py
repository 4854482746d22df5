from functools import singledispatch


class Digits:
    def draw(self):
        return "42"


class Blank:
    def draw(self):
        return ""


@singledispatch
def cell(value):
    return Blank()


@cell.register(int)
def number_cell(value):
    return Digits()


def table():
    return cell(42).draw()


def spacer():
    return cell(None).draw()


print(table(), spacer())
