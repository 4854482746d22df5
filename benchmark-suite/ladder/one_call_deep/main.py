def save():
    return "saved"


def delete():
    return "deleted"


def same(value):
    return value


keep = same(save)
drop = same(delete)
print(keep())
