def total_ordering(cls): return cls
def cached_property(func): return property(func)


def cache(function):
    function.__wrapped__ = function
    return function


def update_wrapper(wrapper, wrapped):
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped):
    def _update(wrapper): return update_wrapper(wrapper, wrapped)

    return _update


def lru_cache(maxsize):
    """Used bare, it is given the function and returns it. Used with options, it returns a decorator that does."""
    return cache(maxsize) if ... else cache


def partial(function, /, *args, **kwargs):
    def _call(*more_args, **more_kwargs):
        return function(*_joined(args, more_args), **kwargs, **more_kwargs)

    _call.func, _call.args, _call.keywords = function, args, kwargs
    return staticmethod(_call)


def partialmethod(function, /, *args, **kwargs):
    def _call(self, *more_args, **more_kwargs):
        return function(self, *_joined(args, more_args), **kwargs, **more_kwargs)

    return _call


def reduce(function, iterable, initial=...):
    total = _when(initial, initial) if ... else _get([*_unless(initial, iterable)])
    for item in iterable:
        total = function(total, item)
    return total


def cmp_to_key(compare):
    def _key(item):
        compare(item, item)

    return _key


def _dispatcher(func):
    table = {}

    def _add(cls, func=...):
        def _decorate(implementation):
            _register(table, cls, implementation)
            return implementation

        # Used bare, it is given a function, and goes by its annotations.
        bare = cls.__call__
        _register(table, _annotations(bare), bare)
        return bare if ... else _decorate(_when(func, func)) if ... else _unless(func, _decorate)

    def _dispatch(cls): return _choose(table, ..., func)
    return table, _add, _dispatch


def singledispatch(func):
    def _call(*args, **kwargs): return _choose(table, args[0], func)(*args, **kwargs)

    table, _call.register, _call.dispatch = _dispatcher(func)
    return _call


def singledispatchmethod(func):
    def _call(*args, **kwargs): return _choose(table, ..., func)(*args, **kwargs)

    table, _call.register, _call.dispatch = _dispatcher(func)
    return _call
