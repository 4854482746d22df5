class Printer:
    def print_page(self):
        return "printed"

    def status(self):
        return "idle"


class Shared:
    def __init__(self, device):
        self.device = device

    def __getattr__(self, name):
        return getattr(self.device, name)

    def status(self):
        return "shared"


def submit(printer):
    return printer.print_page()


def poll(printer):
    return printer.status()


printer = Shared(Printer())
print(submit(printer), poll(printer))
