def feed():
    return "seed"
