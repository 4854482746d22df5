from enum import Enum


class Colour:
    def label(self):
        return "#f00"


class Signal(Enum):
    STOP = Colour()
    GO = Colour()

    def label(self):
        return self.name


def by_attribute():
    return Signal.STOP.label()


def by_name():
    return Signal["GO"].label()


def by_loop():
    return [signal.label() for signal in Signal]


def paint():
    return Signal.STOP.value.label()


print(by_attribute(), by_name(), by_loop(), paint())
