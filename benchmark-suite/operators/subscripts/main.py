class Tally:
    def __getitem__(self, name):
        return 0

    def __setitem__(self, name, count):
        print(name, count)

    def __delitem__(self, name):
        print(name, "removed")


def enter(tally):
    tally["red"] = 0


def score(tally):
    tally["red"] += 1


def withdraw(tally):
    del tally["red"]


tally = Tally()
enter(tally)
score(tally)
withdraw(tally)
