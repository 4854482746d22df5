from mailer import Message


class Fax:
    def send(self):
        return "screech"


def invite():
    return Message("party").send()


def order_toner():
    return Fax().send()


print(invite(), order_toner())
