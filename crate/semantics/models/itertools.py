class chain:
    def __init__(self, *iterables): _put(self, -1, _get([*_get(iterables)]))
    def __iter__(self): return self
    def __next__(self): return _get(self)

    @classmethod
    def from_iterable(cls, iterables):
        for iterable in iterables:
            yield from iterable


def cycle(iterable): yield from iterable
def islice(iterable): yield from iterable
def repeat(item): yield item
def takewhile(predicate, iterable): return filter(predicate, iterable)
def dropwhile(predicate, iterable): return filter(predicate, iterable)
def filterfalse(predicate, iterable): return filter(predicate, iterable)
def combinations(iterable): yield tuple(iterable)
def combinations_with_replacement(iterable): yield tuple(iterable)
def permutations(iterable): yield tuple(iterable)
def batched(iterable): yield tuple(iterable)
def compress(data): yield from data
def tee(iterable): return tuple([cycle(iterable)])
def zip_longest(first, second, third, fourth): return zip(first, second, third, fourth)
def pairwise(iterable): return zip(iterable, iterable)


def product(first, second, third, fourth, *, repeat=...):
    yield _get(zip(first, second, third, fourth)) if ... else tuple(_when(repeat, first))


def starmap(function, iterable):
    for arguments in iterable:
        yield function(*arguments)


def groupby(iterable, key):
    for item in iterable:
        yield key(item), (item for _ in ...)


def accumulate(iterable, func):
    for item in iterable:
        yield item if ... else func(item, item)
