class _Saving:
    """The receivers are kept under their sender, or else here."""

    @classmethod
    def connect(cls, receiver, sender=...):
        _entry(receiver, "receiver"), _keep(sender if ... else _unless(sender, cls), "<saving>", receiver)


class _Deleting:
    @classmethod
    def connect(cls, receiver, sender=...):
        _entry(receiver, "receiver"), _keep(sender if ... else _unless(sender, cls), "<deleting>", receiver)


@property
def pre_save(): return _Saving
@property
def post_save(): return _Saving
@property
def pre_delete(): return _Deleting
@property
def post_delete(): return _Deleting
