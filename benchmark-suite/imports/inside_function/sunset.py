def colour():
    return "orange"
