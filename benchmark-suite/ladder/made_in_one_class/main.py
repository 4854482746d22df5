def save():
    return "saved"


def delete():
    return "deleted"


class Button:
    def __init__(self, action):
        self.action = action


class Dialog:
    def __init__(self):
        self.ok = Button(save)
        self.cancel = Button(delete)


print(Dialog().ok.action())
