class Shape:
    def moved(self):
        return self


class Circle(Shape):
    def draw(self):
        return "o"


class Cross(Shape):
    def draw(self):
        return "x"


def first_player():
    return Cross().moved().draw()


def second_player():
    return Circle().moved().draw()


print(first_player(), second_player())
