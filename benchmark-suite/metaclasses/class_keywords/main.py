def install():
    return "installed"


def remove():
    return "removed"


class Plugin:
    def __init_subclass__(cls, on_load, on_unload):
        print(on_load())


class Spellcheck(Plugin, on_unload=remove, on_load=install):
    def __init_subclass__(cls, on_load, on_unload):
        pass
