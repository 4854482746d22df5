def is_adult(age):
    return age >= 18


def ticket_price(age):
    return 12


def refund(age):
    return 0


def takings(ages):
    return sum(map(ticket_price, filter(is_adult, ages)))


print(takings([7, 34, 60]), callable(refund))
