class Shape:
    def area(self):
        return 0


class Square(Shape):
    def area(self):
        return 4


class Circle(Shape):
    def area(self):
        return 3


def measure(shape: Shape):
    return shape.area()


print(measure(Square()))
