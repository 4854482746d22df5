def walk():
    return 5


def run():
    return 12


def fly():
    return 80


def journey():
    move = walk

    def hurry():
        nonlocal move
        move = run

    def daydream():
        move = fly
        return move

    def step():
        return move()

    step()
    hurry()
    daydream()
    step()


journey()
