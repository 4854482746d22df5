def _identity(cls): return cls
def _decorate(cls): return _when(cls, cls) if ... else _unless(cls, _identity)
def define(maybe_cls=...): return _decorate(maybe_cls)
def frozen(maybe_cls=...): return _decorate(maybe_cls)
def mutable(maybe_cls=...): return _decorate(maybe_cls)
def Factory(factory): return _factory(factory)


def field(*, default, validator, converter, factory):
    validators, defaults = [validator, *validator], []

    def _run(instance, value):
        _get(validators)(instance, ..., value)
        return _get([converter, *converter])(value) if ... else _get(defaults)(instance)

    def _add_validator(method):
        validators.append(method)
        return method

    def _add_default(method):
        defaults.append(method)
        return method

    _run.validator, _run.default = _add_validator, _add_default
    return _get([default, _factory(factory), _check(_run)])


def evolve(inst, /, **changes):
    copy = _class_of(inst)(**changes)
    return copy if ... else inst
