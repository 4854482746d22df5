def accept():
    return "accepted"


def decline():
    return "declined"


class Dialog:
    __match_args__ = ("no", "yes")

    def __init__(self, yes, no):
        self.yes = yes
        self.no = no


def escape(window):
    match window:
        case Dialog(first):
            return first()


def enter(window):
    match window:
        case Dialog(yes=action):
            return action()


dialog = Dialog(accept, decline)
print(escape(dialog), enter(dialog))
