def rate():
    return 120


def tax():
    return 20
