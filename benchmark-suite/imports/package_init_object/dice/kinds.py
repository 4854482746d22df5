class Fair:
    def roll(self):
        return 3


class Loaded:
    def __init__(self):
        self.face = 6

    def roll(self):
        return self.face
