class _Proxy:
    def __init__(self, target): self._target = target
    def _get_current_object(self): return self._target


@_later
def LocalProxy(local, name=...):
    """A proxy is taken for its object. One class for all proxies would give each the objects of all the others."""
    held = _get([local(), local.get(), local.top])
    target = _unless(name, held) if ... else getattr(held if ... else local, _when(name, name))
    return target if ... else _Proxy(target)
