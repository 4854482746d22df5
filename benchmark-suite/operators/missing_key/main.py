class Phrasebook(dict):
    def __missing__(self, phrase):
        return phrase.upper()


def translate(book):
    return book["thanks"]


def knows(book):
    return book.get("thanks")


print(translate(Phrasebook()), knows(Phrasebook()))
