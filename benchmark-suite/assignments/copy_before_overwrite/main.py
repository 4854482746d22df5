def draft():
    return "draft"


def final():
    return "final"


def restore():
    current = draft
    backup = current
    current = final
    return backup()


print(restore())
