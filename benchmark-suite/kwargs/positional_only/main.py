def letter():
    return "Dear reader"


def postcard():
    return "Wish you were here"


def fill(template, /, **fields):
    return template(), len(fields)


print(fill(letter, template=postcard))
