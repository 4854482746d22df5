class Wine:
    def pour(self):
        return "red"


class Oil:
    def pour(self):
        return "golden"


class Bottle:
    def __init__(self, contents):
        self.contents = contents


def bottle(contents):
    return Bottle(contents)


def toast():
    return bottle(Wine()).contents.pour()


def dress_salad():
    return bottle(Oil()).contents.pour()


print(toast(), dress_salad())
