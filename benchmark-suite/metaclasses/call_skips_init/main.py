class Silent:
    def play(self):
        return ""


class Disabled(type):
    def __call__(cls):
        return Silent()


class Speaker(metaclass=Disabled):
    def __init__(self):
        self.volume = 5

    def play(self):
        return "music"


def party():
    return Speaker().play()


print(party())
