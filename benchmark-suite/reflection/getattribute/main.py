class Vault:
    def __getattribute__(self, name):
        print("audit", name)
        return object.__getattribute__(self, name)

    def __len__(self):
        return 3

    def open(self):
        return "gold"


def visit(vault):
    return vault.open()


def count(vault):
    return len(vault)


print(visit(Vault()), count(Vault()))
