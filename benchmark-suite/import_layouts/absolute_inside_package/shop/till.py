import config


def open_up():
    return config.load()
