class Shirt:
    def wash(self):
        return "40 degrees"

    def polish(self):
        return "ruined"


class Boot:
    def wash(self):
        return "ruined"

    def polish(self):
        return "shining"


def launder(item):
    return item.wash()


def shine(item):
    return item.polish()


def treat(service, item):
    return service(item)


print(treat(launder, Shirt()), treat(shine, Boot()))
