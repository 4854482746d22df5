def parametrize(argnames, argvalues):
    def _mark(test):
        _offer(test, argnames, _get([*argvalues]))
        return test

    return _mark


def param(first, second=..., /, *others): return _get([_unless(second, first), _when(second, (first, second, *others))])
