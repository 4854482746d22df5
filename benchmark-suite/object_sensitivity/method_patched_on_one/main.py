class Clock:
    def now(self):
        return "the real time"


def frozen():
    return "noon"


def rehearsal():
    clock = Clock()
    clock.now = frozen
    return clock.now()


def performance():
    return Clock().now()


print(rehearsal(), performance())
