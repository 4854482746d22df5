def save():
    return "saved"


def delete():
    return "deleted"


class Button:
    def __init__(self, action):
        self.action = action


class Editor:
    def button(self):
        return Button(save)


class Bin:
    def button(self):
        return Button(delete)


ok = Editor().button()
cancel = Bin().button()
print(ok.action())
