def lock():
    return "locked"


def unlock():
    return "unlocked"


def key_fob():
    return lock, unlock


print(key_fob()[1]())
