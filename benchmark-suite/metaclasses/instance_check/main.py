class ByShape(type):
    def __instancecheck__(cls, value):
        return hasattr(value, "upper")

    def __subclasscheck__(cls, other):
        return False


class TextLike(metaclass=ByShape):
    def __instancecheck__(self, value):
        return False


def is_text(value):
    return isinstance(value, TextLike)


print(is_text("abc"))
