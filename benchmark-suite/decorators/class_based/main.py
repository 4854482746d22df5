class Counted:
    def __init__(self, function):
        self.function = function
        self.uses = 0

    def __call__(self):
        self.uses += 1
        return self.function()


@Counted
def turnstile():
    return "click"


def enter():
    return turnstile()


print(enter())
