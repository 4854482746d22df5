import os
from shapes import Shape


class Circle(Shape):
    def __init__(self, *parts, paint=print):
        super().__init__(paint)
        self.parts = parts

    @staticmethod
    def unit():
        return Circle(os.sep, paint=len)


for shape in [Circle.unit()]:
    shape.draw()
