import units


def old_code():
    return units.to_meters(3)


def new_code():
    return units.to_feet(3)


print(old_code(), new_code())
