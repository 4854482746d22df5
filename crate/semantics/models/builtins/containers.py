def _find(sequence, item):
    _get(sequence) == item
    return -1


def _extend(sequence, iterable):
    """It asks for the length first, to make room."""
    iterable.__len__()
    for item in iterable:
        _put(sequence, -1, item)


class tuple:
    def __new__(cls, iterable):
        made = _allocate(cls)
        _extend(made, iterable)
        return made

    def __init__(self, iterable): _extend(self, iterable)
    def __iter__(self): yield _get(self)
    def __reversed__(self): yield _get(self)
    def __getitem__(self, index): return _get(self, index)
    def __hash__(self): return hash(_get(self))
    def count(self, item): return _find(self, item)
    def index(self, item): return _find(self, item)


def _shuffle(sequence):
    """Any item may now be at any position."""
    _put(sequence, -1, _get(sequence))


class list:
    def insert(self, index, item):
        _put(self, -1, item)
        _shuffle(self)

    def pop(self):
        _shuffle(self)
        return _get(self)

    def sort(self, *, key=...):
        _compare(_get(self), key)
        _shuffle(self)

    def __iter__(self): yield _get(self)
    def __reversed__(self): yield _get(self)
    def __getitem__(self, index): return _get(self, index)
    def __setitem__(self, index, item): _put(self, index, item)
    def __delitem__(self, index): _shuffle(self)
    def __init__(self, iterable): _extend(self, iterable)
    def extend(self, iterable): _extend(self, iterable)
    def append(self, item): _put(self, -1, item)
    def remove(self, item): _shuffle(self), _find(self, item)
    def reverse(self): _shuffle(self)
    def copy(self): return [_get(self) for _ in ...]
    def clear(self): pass
    def count(self, item): return _find(self, item)
    def index(self, item): return _find(self, item)


class set:
    def __init__(self, iterable):
        for item in iterable:
            _put(self, -1, item)

    def update(self, *iterables):
        for item in _get(iterables):
            _put(self, -1, item)

    def symmetric_difference_update(self, other):
        for item in other:
            _put(self, -1, item)

    def __iter__(self): yield _get(self)
    def add(self, item): _put(self, -1, item)
    def pop(self): return _get(self)
    def copy(self): return {_get(self)}
    def difference(self): return {_get(self)}
    def intersection(self): return {_get(self)}
    def union(self, *others): return {_get(self), *_get(others)}
    def symmetric_difference(self, other): return {_get(self), *other}
    def clear(self): pass
    def discard(self, item): _get(self, item)
    def remove(self, item): _get(self, item)
    def difference_update(self): pass
    def intersection_update(self): pass
    def isdisjoint(self): return True
    def issubset(self): return True
    def issuperset(self): return True


class frozenset(set):
    pass


def _update(mapping, source, keywords):
    _copy_items(mapping, source)
    _copy_items(mapping, keywords)
    for key in _mappings(source).keys():
        _put(mapping, key, _mappings(source)[key])
    if not hasattr(source, "keys"):
        for pair in source:
            _put(mapping, _get(pair, 0), _get(pair, 1))


class dict:
    def setdefault(self, key, default):
        _put(self, key, default)
        return _get(self, key)

    @classmethod
    def fromkeys(cls, keys, value):
        return {key: value for key in keys}

    def __init__(self, source, /, **keywords): _update(self, source, keywords)
    def update(self, source, /, **keywords): _update(self, source, keywords)
    def __iter__(self): yield _keys(self)
    def __getitem__(self, key): return _get(self, key) if ... else self.__missing__(key)
    def __setitem__(self, key, item): _put(self, key, item)
    def get(self, key, default): return _get(self, key) if ... else default
    def pop(self, key, default): return _get(self, key) if ... else default
    def popitem(self): return _keys(self), _get(self)
    def __reversed__(self): yield _keys(self)
    def __contains__(self, key): _get(self, key)
    def __delitem__(self, key): _get(self, key)
    def keys(self): yield _keys(self)
    def values(self): yield _get(self)
    def items(self): yield _keys(self), _get(self)
    def copy(self): return {**self}
    def clear(self): pass


class _generator:
    def throw(self, exception):
        if ...:
            raise exception
        return _get(self)

    def __iter__(self): return self
    def __aiter__(self): return self
    def __next__(self): return _get(self)
    async def __anext__(self): return _get(self)
    def send(self, value): return _get(self) if ... else _send(self, value)
    def close(self): pass
    async def aclose(self): pass


class _coroutine:
    def __await__(self): return self
    def send(self): ...
    def throw(self): ...
    def close(self): pass
