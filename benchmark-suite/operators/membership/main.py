class GuestList:
    def __contains__(self, name):
        return name == "Ada"

    def __iter__(self):
        yield "Ada"


class Queue:
    def __iter__(self):
        yield "Ben"


def is_invited(guests):
    return "Ada" in guests


def has_left(queue):
    return "Ada" not in queue


print(is_invited(GuestList()), has_left(Queue()))
