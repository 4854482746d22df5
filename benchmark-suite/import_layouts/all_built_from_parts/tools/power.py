__all__ = ["drill"]


def drill():
    return "drilled"


def reset():
    return "fuse reset"
