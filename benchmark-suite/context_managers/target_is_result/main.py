class Cursor:
    def execute(self):
        return "row"


class Database:
    def __enter__(self):
        return Cursor()

    def __exit__(self, *error):
        return False

    def execute(self):
        return "no transaction"


with Database() as database:
    print(database.execute())
