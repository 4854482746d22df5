@_beside
class Function:
    @classmethod
    def apply(cls, *args):
        _hand_over(cls.backward, cls.setup_context)
        return cls.forward(..., *args)
