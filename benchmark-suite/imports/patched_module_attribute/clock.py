def now():
    return "09:41"


def timestamp():
    return "at " + now()
