def proxy(referent): return referent


def ref(referent):
    def _dereference(): return referent

    return staticmethod(_dereference)


class WeakKeyDictionary(dict):
    pass


class WeakValueDictionary(dict):
    pass


class WeakSet(set):
    pass
