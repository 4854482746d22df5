class Shape:
    def __init__(self, paint):
        self.paint = paint

    def draw(self):
        yield self.paint(self)
