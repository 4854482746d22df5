def name():
    return "Ada"


def width():
    return 12


def title():
    return "Countess"


def badge():
    return f"{f'<{name()}>':^{width()}} {{title()}}"


print(badge())
