class Passport:
    def show(self):
        return "a photo page"


class Ticket:
    def show(self):
        return "a barcode"


class Pocket:
    def put(self, item):
        self.item = item

    def take(self):
        return self.item


left, right = Pocket(), Pocket()
left.put(Passport())
right.put(Ticket())


def border():
    return left.take().show()


def gate():
    return right.take().show()


print(border(), gate())
