from attrs import _decorate, evolve as _evolve, field as _field


def s(maybe_cls=...): return _decorate(maybe_cls)
def attrs(maybe_cls=...): return _decorate(maybe_cls)
def dataclass(maybe_cls=...): return _decorate(maybe_cls)
def define(maybe_cls=...): return _decorate(maybe_cls)
def frozen(maybe_cls=...): return _decorate(maybe_cls)
def mutable(maybe_cls=...): return _decorate(maybe_cls)
def Factory(factory): return _factory(factory)
def evolve(inst, /, **changes): return _evolve(inst, **changes)
def field(**options): return _field(**options)
def ib(default, validator, **options): return _field(default=default, validator=validator, **options)
def attrib(default, validator, **options): return _field(default=default, validator=validator, **options)
