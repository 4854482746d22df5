class Parrot:
    def sound(self):
        return "squawk"


class Owl:
    def sound(self):
        return "hoot"


def speak(self, audience):
    return self.sound()


def teach(bird):
    return speak.__get__(bird)


def show(trick):
    return trick(Owl())


print(show(teach(Parrot())))
