def add_vat(price):
    return price * 1.2


twice = lambda step: lambda value: step(step(value))


def quote():
    return twice(add_vat)(100)


print(quote())
