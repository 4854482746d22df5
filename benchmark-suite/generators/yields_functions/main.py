def rinse():
    return "rinse"


def spin():
    return "spin"


def beep():
    return "beep"


def programme():
    yield rinse
    yield spin
    return beep


def wash():
    for stage in programme():
        stage()


wash()
