def shrug():
    return "no result"


def cheer():
    return "hooray"


def groan():
    return "oh no"


def kick(distance):
    return 100 / distance


def note_miss():
    return "miss"


def note_goal():
    return "goal"


def penalty(distance):
    react = shrug
    react = groan
    try:
        kick(distance)
    except ZeroDivisionError:
        note_miss()
    else:
        note_goal()
        react = cheer
    finally:
        print(react())


penalty(11)
penalty(0)
