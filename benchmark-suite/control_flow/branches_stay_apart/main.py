class Card:
    def tap(self):
        return "beep"

    def count(self):
        return 1


class Cash:
    def tap(self):
        return "clink"

    def count(self):
        return 20


def pay(contactless):
    if contactless:
        payment = Card()
        return payment.tap()
    else:
        payment = Cash()
        return payment.count()


print(pay(True), pay(False))
