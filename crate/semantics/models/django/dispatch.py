class _Signal:
    def connect(self, receiver): _entry(receiver, "receiver"), _put(self, -1, receiver)
    def send(self, sender, **named): return [(..., _get(self)(sender=sender, **named))]
    def send_robust(self, sender, **named): return self.send(sender, **named)


@_beside
def Signal(): return _Signal()


@_beside
def receiver(signal, *, sender=...):
    def _connect(function):
        _entry(function, "receiver")
        _get([signal, *signal]).connect(function, sender=sender)
        return function

    return _connect
