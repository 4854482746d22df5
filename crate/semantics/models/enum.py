class Enum:
    def __str__(self): return ""


class IntEnum(Enum):
    pass


class StrEnum(Enum):
    pass


class Flag(Enum):
    def __or__(self): return self
    def __and__(self): return self


class IntFlag(Flag):
    pass


def auto(): return -1
def unique(enumeration): return enumeration
