def wide_open():
    return "come in"


def ask_for_badge():
    return "badge, please"


class Fixed:
    def __get__(self, owner, kind):
        return ask_for_badge

    def __set__(self, owner, value):
        print("ignored")


class Gate:
    policy = Fixed()


def tamper(gate):
    gate.policy = wide_open


def arrive(gate):
    return gate.policy()


gate = Gate()
tamper(gate)
print(arrive(gate))
