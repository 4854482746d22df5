class Column:
    def __class_getitem__(cls, kind):
        return cls

    def __init__(self):
        self.cells = []

    def __getitem__(self, row):
        return self.cells[row]


def new_column():
    return Column[int]()


print(new_column().cells)
