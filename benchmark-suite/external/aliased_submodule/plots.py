def draw(values):
    return "a sketch"
