class Queue:
    def _put(self, item): _put(self, -1, item)
    def _get(self): return _get(self)
    def put(self, item): self._put(item)
    def put_nowait(self, item): self.put(item)
    def get(self): return self._get()
    def get_nowait(self): return self.get()
    def empty(self): return True
    def full(self): return True
    def qsize(self): return -1
    def join(self): pass
    def task_done(self): pass


class LifoQueue(Queue):
    pass


class PriorityQueue(Queue):
    pass


class SimpleQueue:
    def put(self, item): _put(self, -1, item)
    def put_nowait(self, item): _put(self, -1, item)
    def get(self): return _get(self)
    def get_nowait(self): return _get(self)
