from django import _installed


class _Task:
    def __init__(self, function, bind):
        _entry(function, "task")
        self._unbound, self._bound = _unless(bind, function), _when(bind, function)

    def run(self, *args, **kwargs): return self._unbound(*args, **kwargs) if ... else self._bound(self, *args, **kwargs)
    def __call__(self, *args, **kwargs): return self.run(*args, **kwargs)
    def apply(self, args, kwargs): self.run(*args, **kwargs)
    def delay(self, *args, **kwargs): return self.apply_async(args, kwargs)
    def s(self, *args, **kwargs): return self.apply_async(args, kwargs)
    def si(self, *args, **kwargs): return self.apply_async(args, kwargs)
    def signature(self, args, kwargs): return self.apply_async(args, kwargs)
    def retry(self): ...

    @_later
    def apply_async(self, args, kwargs):
        self.run(*args, **kwargs)
        return ...


def _decorator(function, bind, options):
    def _make(function):
        _hand_over(options)
        return _Task(function, bind)

    # Without brackets, it is given the function at once.
    return _make if ... else _when(function.__call__, _make)(function)


@_beside
class Celery:
    def task(self, function, /, *, bind=..., **options): return _decorator(function, bind, options)
    def autodiscover_tasks(self, packages): _submodule(_get(packages), "tasks"), _installed("tasks")


@_beside
def shared_task(function, /, *, bind=..., **options): return _decorator(function, bind, options)
