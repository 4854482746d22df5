class Singer:
    def introduce(self):
        return "on vocals"


class Song:
    def introduce(self):
        return "our first single"


def announce(singers, songs):
    for number, (singer, song) in enumerate(zip(singers, songs)):
        print(number, song.introduce())


announce([Singer()], [Song()])
