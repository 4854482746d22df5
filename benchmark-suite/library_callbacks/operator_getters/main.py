from operator import attrgetter, itemgetter, methodcaller


class Track:
    def play(self):
        return "la la"

    def skip(self):
        return ""

    @property
    def length(self):
        return 180


def listen(track):
    return methodcaller("play")(track)


def longest(tracks):
    return max(tracks, key=attrgetter("length"))


def press(track):
    return itemgetter(1)((track.play, track.skip))()


print(listen(longest([Track()])), press(Track()))
