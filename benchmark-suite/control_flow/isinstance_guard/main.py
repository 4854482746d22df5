class Parcel:
    def weigh(self):
        return 900

    def stamp(self):
        return "label"


class Letter:
    def weigh(self):
        return 20

    def stamp(self):
        return "first class"


def post(item):
    if isinstance(item, Parcel):
        return item.weigh()
    return item.stamp()


print(post(Parcel()), post(Letter()))
