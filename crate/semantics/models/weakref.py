def proxy(referent): return referent


def ref(referent):
    def _dereference(): return referent

    return staticmethod(_dereference)


def WeakMethod(method, /): return ref(method)


class WeakKeyDictionary(dict):
    pass


class WeakValueDictionary(dict):
    pass


class WeakSet(set):
    pass
