class DiskFull(Exception):
    def summary(self):
        return "0 bytes free"


class SaveFailed(Exception):
    def __init__(self, name):
        self.name = name

    def summary(self):
        return "could not save " + self.name


def write():
    raise DiskFull()


def save(name):
    try:
        write()
    except DiskFull as error:
        raise SaveFailed(name) from error


try:
    save("essay")
except SaveFailed as error:
    print(error.summary())
