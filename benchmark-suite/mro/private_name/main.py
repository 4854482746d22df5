class Safe:
    def open(self):
        return self.__code(), self._hinge()

    def __code(self):
        return 1234

    def _hinge(self):
        return "creak"


class WallSafe(Safe):
    def __code(self):
        return 9999

    def _hinge(self):
        return "silent"


print(WallSafe().open())
