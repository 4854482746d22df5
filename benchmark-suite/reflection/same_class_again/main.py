class Sheet:
    def __init__(self):
        self.lines = 0

    def another(self):
        return type(self)()

    def spare(self):
        return self.__class__()


class Lined(Sheet):
    def __init__(self):
        self.lines = 30


print(Lined().another().spare().lines)
