def ring():
    return "ring"


def buzz():
    return "buzz"


class Phone:
    pass


def meeting():
    phone = Phone()
    phone.alert = ring
    heard = phone.alert()
    phone.alert = buzz
    return heard


print(meeting())
