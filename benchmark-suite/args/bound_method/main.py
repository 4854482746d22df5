class Kettle:
    def start(self):
        return "boiling"


class Toaster:
    def start(self):
        return "toasting"


def at_seven(action):
    return action()


toaster = Toaster()
print(at_seven(Kettle().start))
