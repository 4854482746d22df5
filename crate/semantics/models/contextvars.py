class ContextVar:
    def __init__(self, name, *, default): self._value = default
    def get(self, default, /): return self._value if ... else default

    def set(self, value, /):
        self._value = value
        return ...
