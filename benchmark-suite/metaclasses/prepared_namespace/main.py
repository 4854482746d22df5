class Recording(dict):
    def __setitem__(self, name, value):
        super().__setitem__(name, value)

    def __delitem__(self, name):
        pass


class Ordered(type):
    @classmethod
    def __prepare__(mcs, name, bases):
        return Recording()


class Survey(metaclass=Ordered):
    age = "How old are you?"


print(Survey.age)
