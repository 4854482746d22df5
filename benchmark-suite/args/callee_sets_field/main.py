def ring():
    return "ring"


def vibrate():
    return "buzz"


class Phone:
    def __init__(self):
        self.alert = ring


def silence(phone):
    phone.alert = vibrate


def meeting():
    phone = Phone()
    silence(phone)
    return phone.alert()


print(meeting())
