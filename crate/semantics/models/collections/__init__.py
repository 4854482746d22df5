from collections.abc import MutableMapping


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


class UserDict(MutableMapping):
    def __init__(self, source, /, **keywords):
        self.data = {}
        self.update(source, **keywords)

    def __getitem__(self, key): return self.data[key] if ... else self.__missing__(key)
    def __setitem__(self, key, item): _put(self.data, key, item)
    def __delitem__(self, key): _get(self.data, key)
    def __contains__(self, key): _get(self.data, key)
    def __iter__(self): yield _keys(self.data)
    def __len__(self): return -1
    def copy(self): return self


class UserList(list):
    def __init__(self, initlist):
        self.data = [*initlist]
        _copy_items(self, self.data)
        self.data.extend(list.__iter__(self))


class ChainMap(dict):
    def __init__(self, *mappings):
        _copy_items(self, _get(mappings))
        self.maps = [_get(mappings) for _ in ...]
        self.parents = self

    def new_child(self, m): return ChainMap(m, self)


def _new_row(cls, items, named, field_names, defaults):
    row = _allocate(cls)
    _copy_items(row, items)
    _copy_items(vars(row), named)
    _put(row, -1, _get(defaults))
    _name_items(row, field_names)
    return row


def namedtuple(typename, field_names, *, defaults):
    class _Row(tuple):
        @classmethod
        def _make(cls, iterable): return _new_row(cls, [*iterable], {}, field_names, ())

        def __new__(cls, *items, **named): return _new_row(cls, items, named, field_names, defaults)
        def __init__(self): pass
        def _asdict(self): return {"": _get(self)}

        def _replace(self, /, **changes):
            _copy_items(vars(self), changes)
            return self

    return _Row
