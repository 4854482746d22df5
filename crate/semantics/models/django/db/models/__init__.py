from django.db.models.signals import _Deleting, _Saving


class _Objects:
    """A manager, and each query that comes of it."""

    def __init__(self, model): self._object = _outside(model)
    def __iter__(self): yield self._object
    def __getitem__(self, key): return self._object if ... else self
    def all(self): return self
    def filter(self): return self
    def exclude(self): return self
    def order_by(self): return self
    def distinct(self): return self
    def annotate(self): return self
    def select_related(self): return self
    def prefetch_related(self): return self
    def select_for_update(self): return self
    def only(self): return self
    def using(self): return self
    def get(self): return self._object
    def first(self): return self._object
    def last(self): return self._object
    def latest(self): return self._object
    def earliest(self): return self._object
    def get_or_create(self): return self.create(), True
    def update_or_create(self): return self.create(), True
    def delete(self): self._object.delete()

    def create(self):
        self._object.save()
        return self._object


@_beside
class Model:
    def __init_subclass__(cls): cls.objects = _Objects(cls)
    def full_clean(self): self.clean()
    def save(self): _kept(_class_of(self) if ... else _Saving, "<saving>")(instance=self, **_outside())
    def delete(self): _kept(_class_of(self) if ... else _Deleting, "<deleting>")(instance=self, **_outside())
