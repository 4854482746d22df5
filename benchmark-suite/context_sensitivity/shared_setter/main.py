def save():
    return "saved"


def discard():
    return "discarded"


class Button:
    pass


class Shortcut:
    pass


def bind(widget, command):
    widget.command = command


button, shortcut = Button(), Shortcut()
bind(button, save)
bind(shortcut, discard)


def click():
    return button.command()


print(click())
