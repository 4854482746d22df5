def cast(type, value): return value


class NamedTuple(tuple):
    def _replace(self, /, **changes):
        _copy_items(vars(self), changes)
        return self
