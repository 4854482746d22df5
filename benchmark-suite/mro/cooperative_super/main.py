class Store:
    def save(self):
        return "saved"


class Compressed(Store):
    def save(self):
        return "compressed, " + super().save()


class Encrypted(Store):
    def save(self):
        return "encrypted, " + super().save()


class Vault(Compressed, Encrypted):
    pass


print(Vault().save())
