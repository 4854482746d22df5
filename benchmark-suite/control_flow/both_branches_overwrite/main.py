def undecided():
    return "?"


def umbrella():
    return "umbrella"


def sun_hat():
    return "hat"


def leave_home(raining):
    take = undecided
    if raining:
        take = umbrella
    else:
        take = sun_hat
    return take()


print(leave_home(True), leave_home(False))
