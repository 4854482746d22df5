class Cheque:
    def clear(self):
        return "three days"


class Transfer:
    def clear(self):
        return "at once"


def required(value):
    assert value is not None
    return value


def audited(value):
    print("audited")
    return required(value)


def pay_rent():
    return audited(Cheque()).clear()


def pay_wages():
    return audited(Transfer()).clear()


print(pay_rent(), pay_wages())
