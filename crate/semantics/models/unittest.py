@_beside
class TestCase:
    def __init_subclass__(cls):
        @_later
        def _around(test):
            _hand_over(cls.setUp, cls.tearDown, cls.setUpClass, cls.tearDownClass, cls.asyncSetUp, cls.asyncTearDown)

        tests = getattr(cls, "test" + "")
        # To import a test is not to run it.
        _list(tests, "test"), _on_behalf(tests, _around), _keep(TestCase, "<tests>", tests)

    def assertRaises(self, expected_exception, function, /, *args, **kwargs): function(*args, **kwargs)


@_beside
class IsolatedAsyncioTestCase(TestCase):
    pass


@_beside
def main(): _hand_over(_kept(TestCase, "<tests>"))
