from sqlalchemy.event import _fire


@_beside
class Session:
    """Which event a listener is for is not told apart."""

    def __enter__(self): return self
    def commit(self): _fire()
    def flush(self): _fire()
    def execute(self): _fire()
    def rollback(self): _fire()
    def get(self, entity): return _outside(entity) if ... else ...


def _open(): return _allocate(Session) if ... else ...
@_beside
def sessionmaker(): return _open if ... else ...
