class OrderedDict(dict):
    def move_to_end(self, key): _get(self, key)


class Counter(dict):
    def __init__(self, iterable): self.update(iterable)
    def elements(self): yield _keys(self)
    def most_common(self): return [(_keys(self), -1) for _ in ...]
    def subtract(self): pass
    def total(self): return -1

    def update(self, iterable):
        for item in iterable:
            _put(self, item, -1)


class defaultdict(dict):
    def __init__(self, default_factory, source, /, **keywords):
        self.default_factory = default_factory
        _update(self, source, keywords)

    def __missing__(self, key):
        _put(self, key, self.default_factory())


class deque:
    def __init__(self, iterable): self.extend(iterable)
    def __iter__(self): yield _get(self)
    def __reversed__(self): yield _get(self)
    def __getitem__(self): return _get(self)
    def __setitem__(self, index, item): _put(self, -1, item)
    def append(self, item): _put(self, -1, item)
    def appendleft(self, item): _put(self, -1, item)
    def insert(self, index, item): _put(self, -1, item)
    def extend(self, iterable): _put(self, -1, _get([*iterable]))
    def extendleft(self, iterable): _put(self, -1, _get([*iterable]))
    def pop(self): return _get(self)
    def popleft(self): return _get(self)
    def copy(self): return self
    def clear(self): pass
    def remove(self): pass
    def reverse(self): pass
    def rotate(self): pass
    def count(self): return -1
    def index(self): return -1


class UserDict(dict):
    pass


class UserList(list):
    pass


class ChainMap(dict):
    def __init__(self, *mappings): _copy_items(self, _get(mappings))


class _Row(tuple):
    def __init__(self): pass
    def _asdict(self): return {"": _get(self)}

    def _replace(self, /, **changes):
        _copy_items(vars(self), changes)
        return self


def namedtuple(typename, field_names):
    def _make(*items, **named):
        row = _Row()
        _copy_items(row, items)
        _copy_items(vars(row), named)
        _name_items(row, field_names)
        return row

    return staticmethod(_make)
