import operator


class Vector:
    def __add__(self, other):
        return "sum"

    def __sub__(self, other):
        return "difference"


OPERATIONS = {"+": operator.add, "-": operator.sub}


def combine(a, b):
    return OPERATIONS["+"](a, b)


print(combine(Vector(), Vector()))
