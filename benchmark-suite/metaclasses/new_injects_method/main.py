def generated(self):
    return "generated"


class Described(type):
    def __new__(mcs, name, bases, namespace):
        namespace["describe"] = generated
        return super().__new__(mcs, name, bases, namespace)


class Thing:
    def describe(self):
        return "a thing"


class Lamp(Thing, metaclass=Described):
    pass


print(Lamp().describe())
