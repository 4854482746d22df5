class Rows:
    def count(self):
        return 2


class Query:
    def where(self, condition):
        return self

    def run(self):
        return Rows()

    def count(self):
        return 0


class Table:
    def select(self):
        return Query()

    def count(self):
        return 100


print(Table().select().where("paid").run().count())
