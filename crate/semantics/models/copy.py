def copy(x): return x if ... else x.__copy__()
def deepcopy(x): return x if ... else x.__deepcopy__(...)
