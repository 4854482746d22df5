from collections import namedtuple


def encode():
    return "encoded"


def decode():
    return "decoded"


def sniff():
    return "looks right"


Codec = namedtuple("Codec", "write read detect")
codec = Codec(encode, detect=sniff, read=decode)


def load():
    return codec.read()


def save():
    return codec[0]()


def guess():
    _, _, detect = codec
    return detect()


print(load(), save(), guess())
