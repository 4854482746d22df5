def warm_up():
    return 5


def squats():
    return 10


def lunges():
    return 8


def stretch():
    return 4


opening, *exercises, closing = warm_up, squats, lunges, stretch


def train():
    for exercise in exercises:
        exercise()


def cool_down():
    return closing()


train()
cool_down()
