def draw():
    return "in colour"
