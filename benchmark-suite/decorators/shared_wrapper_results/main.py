from functools import wraps


def audited(method):
    @wraps(method)
    def wrapper(*args, **kwargs):
        return method(*args, **kwargs)

    return wrapper


class Invoice:
    def send(self):
        return "invoice sent"


class Receipt:
    def send(self):
        return "receipt sent"


class Till:
    @audited
    def invoice(self):
        return Invoice()

    @audited
    def receipt(self):
        return Receipt()


def pay_later(till):
    return till.invoice().send()


def pay_now(till):
    return till.receipt().send()


print(pay_later(Till()), pay_now(Till()))
