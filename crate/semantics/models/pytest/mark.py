def parametrize(argnames, argvalues):
    def _mark(test):
        _offer(test, argnames, _get([*argvalues]))
        return test

    return _mark
