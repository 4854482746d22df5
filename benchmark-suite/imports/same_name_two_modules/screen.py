def show(item):
    return item + " on screen"
