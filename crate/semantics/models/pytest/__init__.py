"""`protocols/pytest.rs` finds the tests, and gives them their fixtures."""

from pytest.mark import parametrize as _parametrize


def _identity(function): return function
def fixture(fixture_function=...): return _when(fixture_function, fixture_function) if ... else _unless(fixture_function, _identity)
def param(first, second=..., /, *others): return _get([_unless(second, first), _when(second, (first, second, *others))])


@_beside
class MarkGenerator:
    """What `pytest.mark` is, where pytest has its source."""

    def parametrize(self, argnames, argvalues): return _parametrize(argnames, argvalues)
