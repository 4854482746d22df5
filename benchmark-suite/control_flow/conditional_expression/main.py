def ascending():
    return "A to Z"


def descending():
    return "Z to A"


def on_reverse():
    return "clicked"


def order(handler):
    return (descending if handler else ascending)()


print(order(on_reverse), order(None))
