class Square:
    def area(self):
        return 4


class Circle:
    def area(self):
        return 3


def measure(shape):
    return shape.area()


spare = Circle()
print(measure(Square()))
