def draw(values):
    return "#" * len(values)
