@_beside
def path(route, view): _entry(view, "endpoint")
@_beside
def re_path(route, view): _entry(view, "endpoint")
@_beside
def include(arg): _import(arg if ... else _get(arg, 0))
