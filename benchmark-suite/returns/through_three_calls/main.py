def from_disk():
    return "disk"


def from_cache():
    return "cache"


def probe():
    return from_cache


def locate():
    return from_disk


def resolve():
    probe()
    return locate()


def loader():
    return resolve()


load = loader()
print(load())
