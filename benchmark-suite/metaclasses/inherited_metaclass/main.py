class Tracked(type):
    def __init__(cls, name, bases, namespace):
        print("defined", name)


class Model(metaclass=Tracked):
    pass


class Helper:
    pass


def define_model():
    class User(Model):
        pass


def define_helper():
    class Slug(Helper):
        pass


define_model()
define_helper()
