def type_word():
    return "typed"


def delete_word():
    return "deleted"


undo_stack = []
redo_stack = []


def edit():
    undo_stack.append(delete_word)
    redo_stack.append(type_word)


def undo():
    return undo_stack.pop()()


edit()
print(undo())
