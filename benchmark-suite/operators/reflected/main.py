class Length:
    def __mul__(self, factor):
        return "scaled"

    def __rmul__(self, count):
        return "repeated"


def fence(panel):
    return 12 * panel


def model(wall):
    return wall * 0.1


print(fence(Length()), model(Length()))
