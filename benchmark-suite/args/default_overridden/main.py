def round_down(amount):
    return amount // 1


def round_up(amount):
    return -(-amount // 1)


def bill(amount, rounding=round_down):
    return rounding(amount)


print(bill(4.2, round_up))
