class Key:
    def __eq__(self, other):
        return True


class Lock:
    def __eq__(self, other):
        return True

    def __ne__(self, other):
        return False


def keys_differ(a, b):
    return a != b


def locks_differ(a, b):
    return a != b


def is_copy(a, b):
    return a is not b


print(keys_differ(Key(), Key()), locks_differ(Lock(), Lock()), is_copy(Key(), Key()))
