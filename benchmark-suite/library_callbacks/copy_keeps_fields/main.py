import copy


def tick():
    return "tick"


class Timer:
    def __init__(self, action):
        self.action = action

    def fire(self):
        return self.action()


def snooze(timer):
    return copy.copy(timer).fire()


print(snooze(Timer(tick)))
