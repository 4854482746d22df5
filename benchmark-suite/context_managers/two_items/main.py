class Source:
    def __enter__(self):
        return self

    def __exit__(self, *error):
        return False

    def read(self):
        return "data"

    def flush(self):
        return "nothing to flush"


class Target:
    def __enter__(self):
        return self

    def __exit__(self, *error):
        return False

    def read(self):
        return ""

    def flush(self):
        return "flushed"


def back_up():
    with Source() as source, Target() as target:
        return source.read(), target.flush()


print(back_up())
