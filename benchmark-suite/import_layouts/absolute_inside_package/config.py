def load():
    return "site settings"
