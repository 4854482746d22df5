class Photo:
    def caption(self):
        return "at the beach"


class Cover:
    def caption(self):
        return "Summer"


class Album:
    def __iter__(self):
        yield Photo()

    def __getitem__(self, page):
        return COVER


COVER = Cover()


def slideshow(album):
    return [photo.caption() for photo in album]


print(slideshow(Album()))
