class Weight:
    def __add__(self, other):
        return self

    def __radd__(self, zero):
        return self

    def __lt__(self, other):
        return False

    def __gt__(self, other):
        return False


def total(weights):
    return sum(weights)


def lightest_first(weights):
    return sorted(weights)


parcels = [Weight(), Weight()]
total(parcels)
lightest_first(parcels)
