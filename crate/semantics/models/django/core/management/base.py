@_beside
class BaseCommand:
    def __init_subclass__(cls): _entry(cls.handle, "command"), _hand_over(cls)
