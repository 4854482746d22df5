from functools import cmp_to_key


def by_length(a, b):
    return len(a) - len(b)


def ordering():
    return cmp_to_key(by_length)


def arrange(words, key):
    return sorted(words, key=key)


print(arrange(["pear", "fig"], ordering()))
