class Bread:
    def serve(self):
        return "bread"


class Dough:
    def bake(self):
        return Bread()

    def serve(self):
        return "raw"


def bakery():
    item = Bread()
    loaves = [item.bake() for item in [Dough(), Dough()]]
    return item.serve(), loaves[0].serve()


print(bakery())
