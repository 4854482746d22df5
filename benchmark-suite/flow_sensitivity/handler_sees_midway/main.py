def unpack():
    return "unpacked"


def refund():
    return "refunded"


def archive():
    return "archived"


def order(quantity, price):
    undo = unpack
    try:
        count = int(quantity)
        undo = refund
        total = count * int(price)
    except ValueError:
        return undo()
    undo = archive
    return total, undo.__name__


print(order("two", "5"), order("2", "five"), order("2", "5"))
