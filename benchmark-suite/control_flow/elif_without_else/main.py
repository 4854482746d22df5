def standard():
    return 10


def child():
    return 5


def senior():
    return 6


def closed():
    return 0


def admit(age):
    fare = standard
    if age < 16:
        fare = child
    elif age > 65:
        fare = senior
    paid = fare()
    fare = closed
    return paid, fare.__name__


print(admit(9), admit(40), admit(70))
