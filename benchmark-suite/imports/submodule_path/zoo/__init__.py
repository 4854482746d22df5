def feed():
    return "everyone"
