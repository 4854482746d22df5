# These look at a function, and never call it.
@_beside
def signature(): pass
@_beside
def getfullargspec(): pass
@_beside
def getsource(): pass
@_beside
def getsourcefile(): pass
@_beside
def getsourcelines(): pass
@_beside
def getfile(): pass
@_beside
def getdoc(): pass
@_beside
def getmodule(): pass
@_beside
def iscoroutinefunction(): pass
@_beside
def isgeneratorfunction(): pass
@_beside
def isasyncgenfunction(): pass
@_beside
def get_annotations(): pass
@_beside
def unwrap(func): return func if ... else func.__wrapped__


def getmembers(object): return [("", getattr(object, _any_member())) for _ in ...]
