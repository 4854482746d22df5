def stroke():
    pass
