def soup():
    return "leek and potato"
