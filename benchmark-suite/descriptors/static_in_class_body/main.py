class Guest:
    def name(self):
        return "guest"


def announce(person):
    return person.name()


def introduce(person, other):
    return person.name()


class Host:
    call_out = staticmethod(announce)
    meet = introduce

    def name(self):
        return "host"


print(Host().call_out(Guest()), Host().meet(Guest()))
