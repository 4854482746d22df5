def save():
    return "saved"


def delete():
    return "deleted"


class Slot:
    def put(self, item):
        self.item = item


class Button:
    def __init__(self, action):
        self.slot = Slot()
        self.slot.put(action)


ok = Button(save)
cancel = Button(delete)
print(ok.slot.item())
