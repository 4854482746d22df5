from functools import lru_cache

class Atlas:
    def size(self):
        return 4

class Globe:
    def size(self):
        return 360

@lru_cache(maxsize=None)
def grid_paths(rows, cols):
    if rows == 0 or cols == 0:
        return 1
    return grid_paths(rows - 1, cols) + grid_paths(rows, cols - 1)

@lru_cache
def load_atlas():
    return Atlas()

@lru_cache
def load_globe():
    return Globe()

def reset():
    grid_paths.cache_clear()
    load_globe.cache_clear()

def plan():
    side = load_atlas().size()
    return grid_paths(side, side)

print(plan(), load_globe())
reset()
