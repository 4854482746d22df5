def rgb_to_hsv(name):
    return 0, 1, 1
