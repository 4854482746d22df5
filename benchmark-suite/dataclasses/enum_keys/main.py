from enum import Enum, auto


class Move(Enum):
    JUMP = auto()
    DUCK = auto()


def jump():
    return "up"


def duck():
    return "down"


ANIMATIONS = {Move.JUMP: jump, Move.DUCK: duck}


def dodge():
    return ANIMATIONS[Move.DUCK]()


print(dodge())
