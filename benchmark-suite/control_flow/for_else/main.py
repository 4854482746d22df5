def keep_looking():
    return "looking"


def park():
    return "parked"


def drive_home():
    return "gave up"


def arrive(spaces):
    then = keep_looking
    for is_free in spaces:
        if is_free:
            then = park
            break
    else:
        then = drive_home
    return then()


print(arrive([False, True]), arrive([False]))
