class Log:
    def weigh(self):
        return 50


class Plank:
    def weigh(self):
        return 8


def saw(log):
    return Plank()


def sawmill(logs):
    return (saw(log) for log in logs)


def load_lorry(planks):
    return sum(plank.weigh() for plank in planks)


print(load_lorry(sawmill([Log(), Log()])))
