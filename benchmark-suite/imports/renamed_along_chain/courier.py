def cycle():
    return "by bike"


def deliver():
    return "by van"
