"""Each lazy value is taken for the real one. One proxy class for all would connect all that it wraps."""


def cached_property(func): return property(func)
def SimpleLazyObject(func): return _evaluate(func)
def keep_lazy_text(func): return func
def keep_lazy(): return keep_lazy_text


@_later
def _evaluate(function, /, *args, **kwargs): return function(*args, **kwargs)


def lazy(func):
    def _defer(*args, **kwargs): return _evaluate(func, *args, **kwargs)
    return _defer
