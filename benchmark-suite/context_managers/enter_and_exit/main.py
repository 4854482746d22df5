class Curtain:
    def __enter__(self):
        print("curtain up")

    def __exit__(self, *error):
        print("curtain down")


def perform():
    with Curtain():
        print("act one")


def build_stage():
    return Curtain()


build_stage()
perform()
