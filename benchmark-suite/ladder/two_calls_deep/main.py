def save():
    return "saved"


def delete():
    return "deleted"


def same(value):
    return value


def relay(value):
    return same(value)


keep = relay(save)
drop = relay(delete)
print(keep())
