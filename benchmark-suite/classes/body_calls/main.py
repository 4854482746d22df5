def column(kind):
    return kind


def label():
    return "table"


class Customers:
    name = column("text")

    def label():
        return "customers"

    heading = label()

    def describe(self):
        return label()


print(Customers().describe())
