class Point:
    def __repr__(self):
        return "Point()"


class City:
    def __repr__(self):
        return "City()"

    def __str__(self):
        return "Oslo"


def pin():
    return str(Point())


def route():
    return str([City()])


print(pin(), route())
