def _listener(function):
    _entry(function, "listener"), _keep(listen, "<listeners>", function)
    return function


@_later
def _fire(): _hand_over(_kept(listen, "<listeners>"))


@_beside
def listen(target, identifier, fn): _listener(fn)
@_beside
def listens_for(): return _listener
