class classproperty:
    def __init__(self, getter):
        self.getter = getter

    def __get__(self, owner, kind):
        return self.getter(kind)


class Planet:
    @classproperty
    def label(cls):
        return cls.__name__.lower()

    @classproperty
    def plural(cls):
        return "planets"


def heading():
    return Planet.label


print(heading())
