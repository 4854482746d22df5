class Engine:
    def start(self):
        return "vroom"


class Car:
    def __init__(self):
        self.engine = Engine()

    def ignition(self):
        return self.engine.start

    def start(self):
        return "push start"


print(Car().ignition()())
