from multiprocessing.pool import Pool as _Pool


class Process:
    def __init__(self, group, target, name, args, kwargs):
        self._target = target
        self._args = args
        self._kwargs = kwargs

    def start(self): self.run()
    def run(self): self._target(*self._args, **self._kwargs)


def Pool(processes, initializer, initargs): return _Pool(processes, initializer, initargs)
