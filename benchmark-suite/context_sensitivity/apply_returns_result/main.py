class Photo:
    def show(self):
        return "a photo"


class Film:
    def show(self):
        return "a film"


def load_photo():
    return Photo()


def load_film():
    return Film()


def timed(load):
    result = load()
    print("loaded")
    return result


def gallery():
    return timed(load_photo).show()


def cinema():
    return timed(load_film).show()


print(gallery(), cinema())
