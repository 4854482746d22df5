def _identity(cls): return cls
def dataclass(cls=..., /): return _when(cls, cls) if ... else _unless(cls, _identity)
def field(*, default, default_factory): return default if ... else _factory(default_factory)


def replace(record, /, **changes):
    copy = _replace(record, changes)
    copy.__post_init__()
    return copy
