class Doorbell:
    def __init__(self):
        self.tune = "ding dong"

    def __call__(self):
        return self.tune


def install():
    return Doorbell()


def test_press():
    return Doorbell()()


install()
print(test_press())
