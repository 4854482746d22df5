def check_tyres():
    return "tyres"


def check_lights():
    return "lights"


def change_oil():
    return "oil"


QUICK = [check_tyres, check_lights]
FULL = QUICK + [change_oil]


def quick_service():
    return [job() for job in QUICK]


def full_service():
    return [job() for job in FULL]


print(quick_service(), full_service())
