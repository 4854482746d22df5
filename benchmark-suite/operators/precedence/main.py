class Word:
    def __neg__(self):
        return Excluded()

    def __and__(self, other):
        return "both words"

    def __or__(self, other):
        return "either word"


class Excluded:
    def __and__(self, other):
        return Both()

    def __or__(self, other):
        return "without, or"


class Both:
    def __or__(self, other):
        return "both, or"


def search(cat, dog, fish):
    return -cat & dog | fish


print(search(Word(), Word(), Word()))
