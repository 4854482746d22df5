def by_air():
    return "2 days"


def by_sea():
    return "30 days"


def quote(chosen, rejected):
    return chosen()


def cheapest(fast, slow):
    return quote(slow, fast)


def checkout(express, standard):
    return cheapest(express, standard)


print(checkout(by_air, by_sea))
