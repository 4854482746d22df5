def keyboard():
    return "keys"


def gamepad():
    return "stick"


class Settings:
    pass


def play():
    settings = Settings()
    settings.read_input = keyboard
    same = settings
    same.read_input = gamepad
    return settings.read_input()


print(play())
