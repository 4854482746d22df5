from contextlib import contextmanager


class Tent:
    def sleep(self):
        return "zzz"


class Hotel:
    def sleep(self):
        return "room service"


def pack_up():
    return "packed"


@contextmanager
def camp():
    yield Tent()
    pack_up()
    return Hotel()


def holiday():
    with camp() as shelter:
        return shelter.sleep()


print(holiday())
