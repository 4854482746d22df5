def white_moves():
    return "e4"


def black_moves():
    return "c5"


def reply():
    current, waiting = white_moves, black_moves
    current, waiting = waiting, current
    return current()


print(reply())
