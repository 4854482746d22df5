class ApplyResult:
    def __init__(self, outcome, /): self._outcome = outcome
    def get(self): return self._outcome


def _finish(outcome, callback, error_callback):
    callback(outcome), error_callback(...)
    return ApplyResult(outcome)


class Pool:
    def __init__(self, processes, initializer, initargs): initializer(*initargs)
    def __enter__(self): return self
    def apply(self, func, args, kwds): return func(*args, **kwds)
    def map(self, func, iterable): return [func(item) for item in iterable]
    def starmap(self, func, iterable): return [func(*item) for item in iterable]
    def imap(self, func, iterable): return map(func, iterable)
    def imap_unordered(self, func, iterable): return map(func, iterable)

    def apply_async(self, func, args, kwds, callback, error_callback):
        return _finish(func(*args, **kwds), callback, error_callback)

    def map_async(self, func, iterable, chunksize, callback, error_callback):
        return _finish([func(item) for item in iterable], callback, error_callback)

    def starmap_async(self, func, iterable, chunksize, callback, error_callback):
        return _finish([func(*item) for item in iterable], callback, error_callback)


class ThreadPool(Pool):
    pass
