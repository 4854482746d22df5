def sum(values):
    return "a joke"


def takings():
    return [1, 2, 3]


del sum
print(sum(takings()))
