class OrderedDict(dict):
    def move_to_end(self): pass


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
