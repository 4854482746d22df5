def sweep():
    return "swept"


def dust():
    return "dusted"


def today():
    chores = [sweep]
    postponed = chores
    chores = []
    chores.append(dust)
    for chore in chores:
        print(chore())
    return postponed


def tomorrow(chores):
    for chore in chores:
        print(chore())


tomorrow(today())
