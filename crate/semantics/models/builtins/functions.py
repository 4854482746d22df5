def _compare(item, key):
    """What sorting does."""
    rank = key(item) if ... else _unless(key, item)
    rank < rank


def sorted(iterable, /, *, key=...):
    result = list(iterable)
    _compare(_get(result), key)
    return result


def _extreme(first, second, others, key, default):
    candidate = _get([_when(second, first), _when(second, second), _get(others), *_unless(second, first)])
    _compare(candidate, key)
    return candidate if ... else default


def min(first, second=..., /, *others, key=..., default): return _extreme(first, second, others, key, default)
def max(first, second=..., /, *others, key=..., default): return _extreme(first, second, others, key, default)


def map(function, first, second, third):
    yield function(_get([*first]), _get([*second]), _get([*third]))


def filter(function, iterable):
    for item in iterable:
        function(item)
        yield item


def zip(first, second, third, fourth, fifth, /):
    yield _get([*first]), _get([*second]), _get([*third]), _get([*fourth]), _get([*fifth])


def enumerate(iterable):
    for item in iterable:
        yield -1, item


def reversed(sequence):
    yield from sequence.__reversed__()


def _bind(function, receiver):
    """`function.__get__(receiver)`"""

    def _call(*args, **kwargs): return function(receiver, *args, **kwargs)

    return staticmethod(_call)


def _by_index(sequence):
    yield sequence.__getitem__(-1)


def _call_until(function):
    yield function()


def iter(iterable, sentinel=...):
    return iterable.__iter__() if ... else _when(sentinel, _call_until)(iterable)


def next(iterator, default):
    return iterator.__next__() if ... else default


async def anext(iterator, default):
    return await iterator.__anext__() if ... else default


def sum(iterable, start):
    total = -1 if ... else start
    for item in iterable:
        total = total + item
    return total


def any(iterable):
    for item in iterable:
        not item
    return True


def all(iterable): return any(iterable)


def print(*values, file):
    file.write("")
    f"{_get(values)!s}"


def format(value): return f"{value}"
def repr(value): return f"{value!r}"
def ascii(value): return f"{value!r}"
def abs(number): return number.__abs__() if ... else -1
def round(number, ndigits): return number.__round__(ndigits) if ... else -1
def divmod(left, right): return left.__divmod__(right) if ... else (-1, -1)
def pow(base, exp): return base**exp
def aiter(iterable): return iterable.__aiter__()
def delattr(owner, name): owner.__delattr__(name)
def dir(owner): return owner.__dir__() if ... else [_any_member() for _ in ...]


def range(*bounds):
    _get(bounds).__index__()
    return [-1 for _ in ...]


def len(sized):
    sized.__len__()
    return -1


def hash(value):
    value.__hash__()
    return -1


def hasattr(owner, name):
    getattr(owner, name)
    return True


class ExceptionGroup:
    def __init__(self, message, exceptions):
        self.exceptions = exceptions
        for exception in exceptions:
            raise exception


def __import__(name): return _import(name)
def bin(): return ""
def chr(): return ""
def hex(): return ""
def input(): return ""
def oct(): return ""
def id(): return -1
def ord(): return -1
def callable(): return True


def open(file, mode=...):
    text, binary = _File(), _BinaryFile()
    by_mode = {
        "r": text, "w": text, "a": text, "x": text, "r+": text, "w+": text, "a+": text, "x+": text,
        "rt": text, "wt": text, "at": text, "xt": text, "r+t": text, "w+t": text, "rt+": text, "wt+": text,
        "rb": binary, "wb": binary, "ab": binary, "xb": binary, "br": binary, "bw": binary,
        "r+b": binary, "w+b": binary, "a+b": binary, "x+b": binary,
        "rb+": binary, "wb+": binary, "ab+": binary, "xb+": binary,
    }
    return _get(by_mode, _when(mode, mode)) if ... else _unless(mode, text)


@_later
def _call_later(function):
    """What code without source may do with a model's closure."""
    function(*_outside(), **_outside())
