def snooze():
    return "five more minutes"


def get_up():
    return "up"


def weekday():
    return get_up


def weekend():
    return snooze


action = weekday()
weekend()
print(action())
