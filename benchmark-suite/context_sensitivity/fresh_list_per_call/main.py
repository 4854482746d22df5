def stretch():
    return "stretched"


def sprint():
    return "sprinted"


def twice(exercise):
    return [exercise, exercise]


def warm_up():
    for exercise in twice(stretch):
        print(exercise())


def race():
    for exercise in twice(sprint):
        print(exercise())


warm_up()
race()
