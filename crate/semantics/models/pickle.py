"""These are compiled. The fallback in Python would import each module of its table of old names, such as `tkinter`."""


def loads(data, /): return ...


def load(file):
    file.read()
    return ...
