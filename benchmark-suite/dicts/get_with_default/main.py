def open_image():
    return "viewer"


def open_sound():
    return "player"


def open_bytes():
    return "hex editor"


OPENERS = {"png": open_image, "ogg": open_sound}


def open_file(suffix):
    return OPENERS.get(suffix, open_bytes)()


print(open_file("png"), open_file("bin"))
