from . import config


def dress():
    return config.load()
