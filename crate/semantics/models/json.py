def _decode(cls, hooks):
    _get(hooks)(_outside())
    cls().decode("")


def _encode(obj, cls, default):
    default(_outside())
    cls().encode(obj)


@_beside
def loads(s, *, cls, **hooks): _decode(cls, hooks)
@_beside
def load(fp, *, cls, **hooks): fp.read(), _decode(cls, hooks)
@_beside
def dumps(obj, *, cls, default): _encode(obj, cls, default)
@_beside
def dump(obj, fp, *, cls, default): _encode(obj, cls, default), fp.write("")


@_beside
class JSONEncoder:
    def encode(self, o): self.iterencode(o)
    def iterencode(self, o): self.default(_outside())
