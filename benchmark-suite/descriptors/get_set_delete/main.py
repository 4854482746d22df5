class Level:
    def __get__(self, owner, kind):
        return owner.stored

    def __set__(self, owner, value):
        owner.stored = min(value, 10)

    def __delete__(self, owner):
        owner.stored = 0


class Amplifier:
    volume = Level()


def turn_up(amplifier):
    amplifier.volume = 11


def listen(amplifier):
    return amplifier.volume


def mute(amplifier):
    del amplifier.volume


amplifier = Amplifier()
turn_up(amplifier)
print(listen(amplifier))
mute(amplifier)
