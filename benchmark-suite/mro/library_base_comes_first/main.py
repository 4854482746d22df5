from collections.abc import MutableMapping
from http.cookies import SimpleCookie

class Tracked(MutableMapping):
    pass

class Jar(SimpleCookie, Tracked):
    def __getitem__(self, key):
        return key
    def get(self, key, default=None):
        return super().get(key, default)

Jar().get("flavour")
