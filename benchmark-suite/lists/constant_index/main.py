def first_gear():
    return 15


def second_gear():
    return 30


def third_gear():
    return 50


GEARS = [first_gear, second_gear, third_gear]
print(GEARS[1]())
