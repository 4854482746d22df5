def capwords(text):
    pass


def tie():
    pass
