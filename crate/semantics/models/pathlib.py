@_beside
class Path:
    def open(self, mode=...): return open(self, mode)
