class SimpleNamespace:
    def __init__(self, **fields): _copy_items(vars(self), fields)


def MappingProxyType(mapping): return mapping
def MethodType(function, receiver): return _bind(function, receiver)
