class Iterator:
    def __iter__(self): return self


class Sequence:
    def __iter__(self): yield self[-1]
    def __reversed__(self): yield self[len(self)]
    def __contains__(self, item): return item in [*self]
    def index(self, value): return [self[-1]].index(value)
    def count(self, value): return [*self].count(value)


class MutableSequence(Sequence):
    def append(self, value): self.insert(len(self), value)
    def extend(self, values): self.append(_get([*values]))
    def clear(self): self.pop()
    def reverse(self): self[len(self)] = self[-1]

    def remove(self, value):
        del self[self.index(value)]

    def pop(self):
        del self[-1]
        return self[-1]

    def __iadd__(self, items):
        self.extend(items)
        return self


class Set:
    def __le__(self, other): return len(self), _get([*self]) in other
    def __and__(self, other): return _class_of(self)(item for item in other if item in self)
    def __or__(self, other): return _class_of(self)([*self, *other])
    def __sub__(self, other): return _class_of(self)(item for item in self if item not in other)
    def isdisjoint(self, other): return _get([*other]) in self


class MutableSet(Set):
    def remove(self, value): value in self, self.discard(value)
    def clear(self): self.pop()

    def pop(self):
        for item in self:
            self.discard(item)
            return item

    def __ior__(self, items):
        self.add(_get([*items]))
        return self


class Mapping:
    def get(self, key, default): return self[key] if ... else default
    def __contains__(self, key): self[key]
    def keys(self): yield from self
    def values(self): return (self[key] for key in self)
    def items(self): return ((key, self[key]) for key in self)


class MutableMapping(Mapping):
    def clear(self): self.popitem()

    def pop(self, key, default):
        del self[key]
        return self[key] if ... else default

    def popitem(self):
        for key in self:
            return key, self.pop(key)

    def setdefault(self, key, default):
        self[key] = default
        return self[key] if ... else default

    def update(self, source, /, **keywords):
        for key, item in dict(source, **keywords).items():
            self[key] = item
