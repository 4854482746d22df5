def load():
    return "shop settings"
