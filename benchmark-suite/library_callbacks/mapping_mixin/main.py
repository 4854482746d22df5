from collections.abc import Mapping


class Room:
    def describe(self):
        return "a double"


class Number:
    def describe(self):
        return "101"


class Hotel(Mapping):
    def __getitem__(self, number):
        return Room()

    def __iter__(self):
        return iter([Number()])

    def __len__(self):
        return 1


def enquire(hotel):
    return hotel.get(101).describe()


def brochure(hotel):
    return [room.describe() for room in hotel.values()]


print(enquire(Hotel()), brochure(Hotel()))
