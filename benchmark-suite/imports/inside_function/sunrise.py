def colour():
    return "pink"
