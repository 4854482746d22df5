def with_metaclass(meta, *bases): return _make_class("", bases, {}, metaclass=meta)
