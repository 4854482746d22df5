def apples():
    return "apples"


def pears():
    return "pears"


def paper_bag(count):
    return "bag"


def pack(*items, wrap=paper_bag):
    return wrap(len(items))


print(pack(apples, pears))
