class Catalogue(type):
    def __getitem__(cls, name):
        return cls()

    def __len__(cls):
        return 1


class Font(metaclass=Catalogue):
    def __getitem__(self, letter):
        return "a glyph"

    def __len__(self):
        return 26


def choose():
    return Font["serif"]


def count_glyphs(font):
    return len(font)


print(count_glyphs(choose()))
