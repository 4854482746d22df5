import importlib
import sys
import types


class Lazy(types.ModuleType):
    def __getattr__(self, name):
        return getattr(importlib.import_module("tools." + HOMES[name]), name)


HOMES = {"saw": "wood"}
lazy = Lazy(__name__)
lazy.__path__ = __path__
lazy.__spec__ = __spec__
sys.modules[__name__] = lazy
