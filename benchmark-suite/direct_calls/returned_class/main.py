class Sqlite:
    def __init__(self, name):
        self.name = name

    def connect(self):
        return "file"


class Postgres:
    def __init__(self, name):
        self.name = name

    def connect(self):
        return "socket"


def test_driver():
    return Sqlite


def live_driver():
    return Postgres


print(test_driver()("shop").connect(), live_driver().__name__)
