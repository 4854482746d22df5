def erase():
    return "erased"


def retype():
    return "retyped"


class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop()


past, future = Stack(), Stack()
past.push(erase)
future.push(retype)


def undo():
    return past.pop()()


def redo():
    return future.pop()()


print(undo(), redo())
