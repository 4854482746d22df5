def Item():
    return "a function"


class Box[Item]:
    def label(self):
        return Item.__name__


def first[Item](items: list[Item], show=lambda item: item.label()) -> Item:
    pick = lambda: items[0]
    return show(pick())


print(first([Box[int]()]))
