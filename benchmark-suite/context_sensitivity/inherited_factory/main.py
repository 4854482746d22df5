class Record:
    @classmethod
    def blank(cls):
        return cls()

    def table(self):
        return "records"


class Invoice(Record):
    def table(self):
        return "invoices"


class Customer(Record):
    def table(self):
        return "customers"


def bill():
    return Invoice.blank().table()


def enrol():
    return Customer.blank().table()


print(bill(), enrol())
