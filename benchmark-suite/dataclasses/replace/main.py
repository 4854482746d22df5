from dataclasses import dataclass, replace


def read_disk():
    return "from disk"


def read_memory():
    return "from memory"


def write_disk():
    return "to disk"


@dataclass(frozen=True)
class Storage:
    read: object
    write: object


def rehearse(storage):
    return storage.read(), storage.write()


print(rehearse(replace(Storage(read_disk, write_disk), read=read_memory)))
