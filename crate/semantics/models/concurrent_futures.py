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
    def __enter__(self): return self
    def submit(self, function, /, *args, **kwargs): return Future(function(*args, **kwargs))
    def map(self, function, first, second, third): return map(function, first, second, third)
    def shutdown(self): pass


class ProcessPoolExecutor(ThreadPoolExecutor):
    pass


def as_completed(futures): yield from futures
