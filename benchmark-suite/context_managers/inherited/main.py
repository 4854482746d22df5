class Rental:
    def __enter__(self):
        return self.collect()

    def __exit__(self, *error):
        self.give_back()

    def collect(self):
        return "collected"

    def give_back(self):
        return "returned"


class Canoe(Rental):
    def give_back(self):
        return "rinsed and returned"


class Bicycle(Rental):
    def collect(self):
        return "unlocked"


with Canoe() as state:
    print(state)
