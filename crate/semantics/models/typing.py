def cast(typ, val): return val


class NamedTuple(tuple):
    def _replace(self, /, **changes):
        _copy_items(vars(self), changes)
        return self
