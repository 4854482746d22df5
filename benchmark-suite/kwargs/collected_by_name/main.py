def stretch():
    return "stretch"


def shower():
    return "shower"


def start_race(**hooks):
    return hooks["before"]()


print(start_race(before=stretch, after=shower))
