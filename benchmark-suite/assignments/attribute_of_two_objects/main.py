def save():
    return "saved"


def discard():
    return "discarded"


class Button:
    pass


ok = Button()
cancel = Button()
ok.action = save
cancel.action = discard


def press_enter():
    return ok.action()


def press_escape():
    return cancel.action()


print(press_enter(), press_escape())
