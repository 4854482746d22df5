class Bill:
    def split(self, people):
        return 60 / people

    def title(self):
        return "Dinner"


def guests(line):
    return line.title().split(",")


def share(bill, people):
    return bill.split(people)


print(share(Bill(), len(guests("ana,bo,cy"))))
