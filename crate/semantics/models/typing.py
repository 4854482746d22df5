from collections import namedtuple


def cast(typ, val): return val


class TypedDict(dict):
    def _called(): return dict


class NamedTuple(tuple):
    def _called(typename, fields): return namedtuple(typename, fields)

    def _replace(self, /, **changes):
        _copy_items(vars(self), changes)
        return self
