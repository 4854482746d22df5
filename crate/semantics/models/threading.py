class Thread:
    def __init__(self, group, target, name, args, kwargs):
        self._target = target
        self._args = args
        self._kwargs = kwargs

    def start(self): self.run()
    def run(self): self._target(*self._args, **self._kwargs)
    def join(self): pass
    def is_alive(self): return True
    def setDaemon(self): pass
    def setName(self): pass
    def getName(self): return ""


class Timer(Thread):
    def __init__(self, interval, function, args, kwargs):
        super().__init__(None, function, None, args, kwargs)

    def cancel(self): pass
