class Tea:
    def cost(self):
        return 2


class Coffee:
    def cost(self):
        return 3


def with_milk(base):
    class Milky(base):
        def cost(self):
            return super().cost() + 1

    return Milky


Latte = with_milk(Coffee)
print(Latte().cost())
