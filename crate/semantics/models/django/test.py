from unittest import TestCase as _TestCase


@_beside
class SimpleTestCase(_TestCase): pass


@_beside
class TransactionTestCase(_TestCase): pass


@_beside
class TestCase(_TestCase): pass
