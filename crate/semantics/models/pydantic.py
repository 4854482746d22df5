def _identity(function): return function


class _Marker:
    def __init__(self, validator, serializer, factory):
        _keep(self, "<validator>", validator), _keep(self, "<serializer>", serializer), _keep(self, "<factory>", factory)


def _validate(model):
    """What happens to an object, and to those that its fields declare, when it is made."""
    _decorated(model, "pydantic.field_validator", "pydantic.model_validator")(*_outside())
    _decorated(model, "pydantic.validator", "pydantic.root_validator")(*_outside())
    model.model_post_init(...)
    _kept(_defaults(_class_of(model)), "<factory>")()
    _read(_annotations(_class_of(model)))


def _read(declared):
    _kept(declared, "<validator>")(*_outside())
    _validate(_outside(declared))


def _serialize(model):
    _decorated(model, "pydantic.field_serializer", "pydantic.model_serializer", "pydantic.computed_field")(*_outside())
    declared = _annotations(_class_of(model))
    _kept(declared, "<serializer>")(*_outside())
    _serialize(_outside(declared))


def _parse(cls):
    _read(cls)
    return _outside(cls)


@_beside
class BaseModel:
    def __init__(self, /, **data): _copy_items(vars(self), data), _validate(self)
    @classmethod
    def model_validate(cls): return _parse(cls)
    @classmethod
    def model_validate_json(cls): return _parse(cls)
    @classmethod
    def parse_obj(cls): return _parse(cls)
    @classmethod
    def model_construct(cls): return _outside(cls)
    def model_copy(self): return self
    def model_dump(self): _serialize(self)
    def model_dump_json(self): _serialize(self)
    def dict(self): _serialize(self)
    def json(self): _serialize(self)


@_beside
class RootModel(BaseModel):
    pass


@_beside
class TypeAdapter:
    def __init__(self, type): _keep(self, "<type>", type)
    def validate_python(self): return _parse(_kept(self, "<type>")) if ... else ...
    def validate_json(self): return _parse(_kept(self, "<type>")) if ... else ...


@_beside
def field_validator(): return _identity
@_beside
def model_validator(): return _identity
@_beside
def validator(): return _identity
@_beside
def field_serializer(): return _identity
@_beside
def AfterValidator(func): return _Marker(validator=func)
@_beside
def BeforeValidator(func): return _Marker(validator=func)
@_beside
def PlainValidator(func): return _Marker(validator=func)
@_beside
def WrapValidator(func): return _Marker(validator=func)
@_beside
def PlainSerializer(func): return _Marker(serializer=func)
@_beside
def WrapSerializer(func): return _Marker(serializer=func)
@_beside
def Field(default, *, default_factory): return _Marker(factory=default_factory)
