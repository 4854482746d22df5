class Conflict(Exception):
    def __init__(self, keep, overwrite):
        self.keep = keep
        self.overwrite = overwrite


def keep_both():
    return "copy made"


def replace_file():
    return "replaced"


def copy():
    raise Conflict(keep_both, replace_file)


def paste():
    try:
        copy()
    except Conflict as conflict:
        return conflict.keep()


print(paste())
