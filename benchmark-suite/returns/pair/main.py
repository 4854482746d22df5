def make_counter():
    counts = [0]

    def increment():
        counts[0] += 1

    def read():
        return counts[0]

    return increment, read


bump, peek = make_counter()


def visitor():
    bump()


def owner():
    return peek()


visitor()
print(owner())
