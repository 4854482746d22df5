def totals():
    return [4, 8]
