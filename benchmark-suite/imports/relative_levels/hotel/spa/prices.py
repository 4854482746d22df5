def rate():
    return 45


def tax():
    return 5
