def _rebuild(original):
    original.__reduce_ex__(-1), original.__reduce__(), original.__setstate__(original.__getstate__())


def _same(original):
    """Any other copy is taken to be its original."""
    return original.copy() if type(original) in (list, dict, set) else original


def copy(x): return _same(x) if ... else x.__copy__() if hasattr(x, "__copy__") else _rebuild(x)
def deepcopy(x): return _same(x) if ... else x.__deepcopy__(...) if hasattr(x, "__deepcopy__") else _rebuild(x)
