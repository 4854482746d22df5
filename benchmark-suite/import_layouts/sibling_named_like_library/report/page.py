import string


def title():
    return string.capwords("the end")
