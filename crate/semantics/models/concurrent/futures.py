class Future:
    def result(self): return self._outcome
    def add_done_callback(self, fn): fn(self)
    def exception(self): ...
    def cancel(self): return True
    def done(self): return True
    def set_result(self, result): self._outcome = result
    def set_exception(self): pass


def _finished(result):
    future = Future()
    future.set_result(result)
    return future


class ThreadPoolExecutor:
    def __init__(self, max_workers, thread_name_prefix, initializer, initargs): initializer(*initargs)
    def __enter__(self): return self
    def submit(self, fn, /, *args, **kwargs): return _finished(fn(*args, **kwargs))
    def map(self, fn, first, second, third, /): return map(fn, first, second, third)


class ProcessPoolExecutor:
    def __init__(self, max_workers, mp_context, initializer, initargs): initializer(*initargs)
    def __enter__(self): return self
    def submit(self, fn, /, *args, **kwargs): return _finished(fn(*args, **kwargs))
    def map(self, fn, first, second, third, /): return map(fn, first, second, third)


def as_completed(fs): yield from fs
def wait(fs): return {*fs}, {*fs}
