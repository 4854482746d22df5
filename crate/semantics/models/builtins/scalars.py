class object:
    def __new__(cls): return _allocate(cls)
    def __init__(self): pass
    def __init_subclass__(cls): pass
    def __setattr__(self, name, value): setattr(self, name, value)
    def __delattr__(self): pass
    def __getattribute__(self, name): return getattr(self, name)


class type:
    def __new__(metaclass, name, bases, namespace): return _owner(namespace)
    def __subclasses__(cls): return [_subclasses(cls) for _ in ...]
    def __call__(cls, *args, **kwargs): return _construct(cls, *args, **kwargs)


def _make_class(name, bases, members, *, metaclass):
    class _Made(*bases, metaclass=metaclass):
        pass

    _copy_items(vars(_Made), members)
    return _Made


class _Property:
    """What a subclass of `property` inherits."""

    def __init__(self, fget, fset, fdel): self.fget, self.fset, self.fdel = fget, fset, fdel
    def __get__(self, instance): return self.fget(instance) if ... else _unless(instance, self)
    def __set__(self, instance, value): self.fset(instance, value)
    def __delete__(self, instance): self.fdel(instance)

    def getter(self, fget):
        self.fget = fget
        return self

    def setter(self, fset):
        self.fset = fset
        return self

    def deleter(self, fdel):
        self.fdel = fdel
        return self


class _NoneType:
    pass


class bool:
    def __init__(self, value):
        not value


class int:
    def __init__(self, value):
        value.__int__()

    def bit_count(self): return -1
    def bit_length(self): return -1
    def conjugate(self): return -1
    def from_bytes(self): return -1
    def to_bytes(self): return b""


class float:
    def __init__(self, value):
        value.__float__()

    def is_integer(self): return True
    def hex(self): return ""
    def conjugate(self): return 0.0
    def fromhex(self): return 0.0
    def as_integer_ratio(self): return (-1, -1)


class str:
    def __init__(self, object):
        f"{object!s}"

    def format(self, *args, **kwargs):
        f"{_get(args)}{_get(kwargs)}"
        return _fill(self, _get(args)) if ... else _when(_get(kwargs), "")

    def join(self, iterable):
        [*iterable]
        return ""

    def __iter__(self):
        yield ""

    def __str__(self): return ""
    def capitalize(self): return ""
    def center(self): return ""
    def expandtabs(self): return ""
    def ljust(self): return ""
    def lower(self): return ""
    def lstrip(self): return ""
    def removeprefix(self): return ""
    def removesuffix(self): return ""
    def replace(self): return ""
    def rjust(self): return ""
    def rstrip(self): return ""
    def strip(self): return ""
    def swapcase(self): return ""
    def title(self): return ""
    def translate(self): return ""
    def upper(self): return ""
    def zfill(self): return ""
    def casefold(self): return ""
    def format_map(self): return ""
    def count(self): return -1
    def find(self): return -1
    def index(self): return -1
    def rfind(self): return -1
    def rindex(self): return -1
    def endswith(self): return True
    def isalnum(self): return True
    def isalpha(self): return True
    def isascii(self): return True
    def isdigit(self): return True
    def islower(self): return True
    def isspace(self): return True
    def istitle(self): return True
    def isupper(self): return True
    def startswith(self): return True
    def isdecimal(self): return True
    def isidentifier(self): return True
    def isnumeric(self): return True
    def isprintable(self): return True
    def rsplit(self): return ["" for _ in ...]
    def split(self): return ["" for _ in ...]
    def splitlines(self): return ["" for _ in ...]
    def partition(self): return ("", "", "")
    def rpartition(self): return ("", "", "")
    def encode(self): return b""
    def maketrans(self): ...


class bytes:
    def __init__(self, source):
        source.__bytes__()

    def join(self, iterable):
        [*iterable]
        return b""

    def __iter__(self):
        yield -1

    def __str__(self): return ""
    def capitalize(self): return b""
    def center(self): return b""
    def expandtabs(self): return b""
    def ljust(self): return b""
    def lower(self): return b""
    def lstrip(self): return b""
    def removeprefix(self): return b""
    def removesuffix(self): return b""
    def replace(self): return b""
    def rjust(self): return b""
    def rstrip(self): return b""
    def strip(self): return b""
    def swapcase(self): return b""
    def title(self): return b""
    def translate(self): return b""
    def upper(self): return b""
    def zfill(self): return b""
    def count(self): return -1
    def find(self): return -1
    def index(self): return -1
    def rfind(self): return -1
    def rindex(self): return -1
    def endswith(self): return True
    def isalnum(self): return True
    def isalpha(self): return True
    def isascii(self): return True
    def isdigit(self): return True
    def islower(self): return True
    def isspace(self): return True
    def istitle(self): return True
    def isupper(self): return True
    def startswith(self): return True
    def rsplit(self): return [b"" for _ in ...]
    def split(self): return [b"" for _ in ...]
    def splitlines(self): return [b"" for _ in ...]
    def partition(self): return (b"", b"", b"")
    def rpartition(self): return (b"", b"", b"")
    def decode(self): return ""
    def hex(self): return ""
    def fromhex(self): return b""
    def maketrans(self): ...


class _File:
    def __enter__(self): return self
    def __iter__(self): yield ""
    def readlines(self): return ["" for _ in ...]
    def read(self): return ""
    def readline(self): return ""
    def fileno(self): return -1
    def readinto(self): return -1
    def seek(self): return -1
    def tell(self): return -1
    def truncate(self): return -1
    def write(self): return -1
    def isatty(self): return True
    def readable(self): return True
    def seekable(self): return True
    def writable(self): return True
    def close(self): return None
    def flush(self): return None
    def writelines(self): return None


class _BinaryFile(_File):
    def __iter__(self): yield b""
    def readlines(self): return [b"" for _ in ...]
    def read(self): return b""
    def read1(self): return b""
    def readline(self): return b""
    def peek(self): return b""
