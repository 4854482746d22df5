def meow():
    return "meow"


def creak():
    return "creak"


class Kitten:
    pass


class Hinge:
    pass


def dub(prop, sound):
    prop.sound = sound


kitten, hinge = Kitten(), Hinge()
dub(kitten, meow)
dub(hinge, creak)


def stroke():
    return kitten.sound()


print(stroke())
