def play():
    return "playing"


def pause():
    return "paused"


def eject():
    return "ejected"


BUTTONS = {"play": play, "pause": pause, "eject": eject}


def press(button):
    return BUTTONS[button]()


press("play")
press("pause")
