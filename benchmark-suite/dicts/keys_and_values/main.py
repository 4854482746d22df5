def is_dry():
    return True


def is_cold():
    return True


def irrigate():
    return "water on"


def heat():
    return "heater on"


RULES = {is_dry: irrigate, is_cold: heat}


def read_sensors():
    return [condition() for condition in RULES]


def test_equipment():
    return [action() for condition, action in RULES.items()]


print(read_sensors(), test_equipment())
