@_beside
class Form:
    def __init__(self): getattr(self, "filter_" + "")(_outside())
    def validate(self): getattr(self, "validate_" + "")(_outside())
