def pick():
    return "nothing"


def harvest():
    return "apples"


def autumn():
    names = [(pick := job).__name__ for job in [harvest]]
    return names, pick()


print(autumn())
