def admit():
    return "welcome"


def eject():
    return "goodbye"


def check(age):
    verdict = admit
    if age < 18:
        verdict = eject
        raise PermissionError(verdict.__name__)
    return verdict()


for age in (30, 12):
    try:
        print(check(age))
    except PermissionError as error:
        print(error)
