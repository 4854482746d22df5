def whisper():
    return "psst"


def shout():
    return "HEY"


def make_speaker(voice):
    class Speaker:
        voice = shout

        def speak(self):
            return voice()

    return Speaker()


print(make_speaker(whisper).speak())
