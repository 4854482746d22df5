class Device:
    def status(self):
        return "idle"


class Scanner(Device):
    pass


class Printer(Device):
    def status(self):
        return "warming up"


class Copier(Scanner, Printer):
    pass


print(Copier().status())
