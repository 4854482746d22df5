def rgb_to_hsv(name):
    return 0, 0, 1
