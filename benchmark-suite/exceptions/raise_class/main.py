class OutOfPaper(Exception):
    def __init__(self):
        self.tray = 1


class OutOfInk(Exception):
    def __init__(self):
        self.colour = "cyan"


def print_page():
    raise OutOfPaper


try:
    print_page()
except (OutOfInk, OutOfPaper):
    print("check the printer")
