def _identity(cls): return cls
def dataclass(cls=...): return _when(cls, cls) if ... else _unless(cls, _identity)
def field(*, default, default_factory, factory): return _get([default, _factory(default_factory), _factory(factory)])
def define(cls=...): return dataclass(cls)
def frozen(cls=...): return dataclass(cls)


def replace(record, /, **changes):
    copy = _allocate(_class_of(record))
    _copy_items(vars(copy), changes)
    record.__post_init__()
    return copy if ... else record
