from . import hand, power
from .hand import *
from .power import *
from .power import reset

__all__ = hand.__all__ + power.__all__
