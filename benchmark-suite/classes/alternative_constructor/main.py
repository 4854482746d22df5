class Colour:
    def __init__(self, value):
        self.value = value

    @classmethod
    def from_hex(cls, text):
        return cls(int(text, 16))

    def css(self):
        return "rgb"


class Translucent(Colour):
    def __init__(self, value):
        self.alpha = value & 255

    def css(self):
        return "rgba"


print(Translucent.from_hex("ff000080").css())
