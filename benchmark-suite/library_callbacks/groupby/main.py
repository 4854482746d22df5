from itertools import groupby


class Shelf:
    def label(self):
        return "fiction"


class Book:
    def label(self):
        return "a novel"


FICTION = Shelf()


def shelf_of(book):
    return FICTION


def signs(books):
    return [shelf.label() for shelf, group in groupby(books, shelf_of)]


print(signs([Book(), Book()]))
