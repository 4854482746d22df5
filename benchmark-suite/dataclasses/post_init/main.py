from dataclasses import InitVar, dataclass


def scramble(text):
    return text[::-1]


def notify(text):
    return "sent " + text


@dataclass
class Account:
    password: str
    hasher: InitVar[object]
    on_login: object

    def __post_init__(self, hasher):
        self.password = hasher(self.password)


print(Account("secret", scramble, notify).password)
