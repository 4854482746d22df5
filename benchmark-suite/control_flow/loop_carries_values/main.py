def red():
    return "stop"


def green():
    return "go"


def amber():
    return "wait"


def off():
    return "dark"


def signal(turns):
    now, soon, later = red, green, amber
    while turns:
        print(now())
        now, soon, later = soon, later, now
        turns -= 1
    now = off
    return now


signal(3)
