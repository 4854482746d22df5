def save():
    return "saved"


def delete():
    return "deleted"


class Button:
    def bind(self, action):
        self.check(action)

    def check(self, action):
        self.store(action)

    def store(self, action):
        self.action = action


ok = Button()
cancel = Button()
ok.bind(save)
cancel.bind(delete)
print(ok.action())
