def digest(word):
    return word[:1]
