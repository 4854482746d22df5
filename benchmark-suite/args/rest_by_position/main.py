def rollback():
    return "rolled back"


def build():
    return "built"


def upload():
    return "uploaded"


def deploy(on_failure, *steps):
    for step in steps:
        print(step())


deploy(rollback, build, upload)
