from collections.abc import MutableSequence


class Song:
    def check(self):
        return "playable"

    def retire(self):
        return "retired"


class Playlist(MutableSequence):
    def insert(self, place, song):
        print(song.check())

    def __len__(self):
        return 0

    def __getitem__(self, place):
        raise IndexError

    def __setitem__(self, place, song):
        pass

    def __delitem__(self, place):
        pass


def request(playlist):
    playlist.append(Song())


request(Playlist())
