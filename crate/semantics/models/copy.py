def copy(original): return original if ... else original.__copy__()
def deepcopy(original): return original if ... else original.__deepcopy__(...)
