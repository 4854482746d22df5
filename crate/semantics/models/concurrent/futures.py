class Future:
    def __init__(self, outcome): self._outcome = outcome
    def result(self): return self._outcome
    def add_done_callback(self, callback): callback(self)
    def exception(self): ...
    def cancel(self): return True
    def done(self): return True
    def set_result(self, outcome): self._outcome = outcome
    def set_exception(self): pass


class ThreadPoolExecutor:
    def __init__(self, max_workers, thread_name_prefix, initializer, initargs): initializer(*initargs)
    def __enter__(self): return self
    def submit(self, fn, /, *args, **kwargs): return Future(fn(*args, **kwargs))
    def map(self, fn, first, second, third, /): return map(fn, first, second, third)


class ProcessPoolExecutor:
    def __init__(self, max_workers, mp_context, initializer, initargs): initializer(*initargs)
    def __enter__(self): return self
    def submit(self, fn, /, *args, **kwargs): return Future(fn(*args, **kwargs))
    def map(self, fn, first, second, third, /): return map(fn, first, second, third)


def as_completed(futures): yield from futures
