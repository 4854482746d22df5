from .kinds import Loaded

_shared = Loaded()
roll = _shared.roll
