def migrate_1():
    return "add a column"


def migrate_2():
    return "drop a table"


def upgrade():
    def migrate_1():
        return "dry run"

    return globals()["migrate_1"]()


print(upgrade())
