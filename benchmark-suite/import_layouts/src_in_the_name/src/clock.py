def wait():
    pass
