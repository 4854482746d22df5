class _GeneratorManager:
    def __init__(self, generator): self.generator = generator
    def __enter__(self): return _get(self.generator)
    async def __aenter__(self): return _get(self.generator)
    def __call__(self, function): return function


def contextmanager(func):
    def _manage(*args, **kwargs):
        return _GeneratorManager(func(*args, **kwargs))

    return _manage


def asynccontextmanager(func): return contextmanager(func)


class ContextDecorator:
    def __call__(self, func):
        def _inner(*args, **kwargs):
            with self:
                return func(*args, **kwargs)

        return _inner


class closing:
    def __init__(self, thing): self.thing = thing
    def __enter__(self): return self.thing
    def __exit__(self): self.thing.close()


class nullcontext:
    def __init__(self, enter_result): self.enter_result = enter_result
    def __enter__(self): return self.enter_result


class ExitStack:
    def __enter__(self): return self
    def pop_all(self): return self
    def close(self): pass

    def push(self, exit):
        exit(..., ..., ...), exit.__exit__(..., ..., ...)
        return exit

    def enter_context(self, cm):
        with cm as entered:
            return entered

    def callback(self, function, /, *args, **kwargs):
        function(*args, **kwargs)
        return function
