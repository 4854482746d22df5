def subtotal():
    return 40


def tip():
    return 5


def pricing():
    return subtotal


def gratuity():
    return tip


def print_line(amount, later):
    print(amount)


print_line(pricing()(), gratuity())
