class Circle:
    def accept(self, visitor):
        return visitor.circle(self)


class Square:
    def accept(self, visitor):
        return visitor.square(self)


class Area:
    def circle(self, shape):
        return 3.14

    def square(self, shape):
        return 1


class Outline:
    def circle(self, shape):
        return 6.28

    def square(self, shape):
        return 4


print(Circle().accept(Area()), Square().accept(Outline()))
