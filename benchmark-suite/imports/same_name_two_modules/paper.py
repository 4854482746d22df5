SIZE = "A4"


def show(item):
    return item + " on paper"
