class Spill(Exception):
    def clean_up(self):
        return "mopped"


class Fire(Exception):
    def clean_up(self):
        return "extinguished"


class Laboratory:
    def __enter__(self):
        return self

    def __exit__(self, kind, accident, traceback):
        print(accident.clean_up())
        return True


def experiment():
    with Laboratory():
        raise Spill()


experiment()
