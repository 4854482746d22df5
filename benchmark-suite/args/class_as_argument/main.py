class CsvWriter:
    def __init__(self):
        self.separator = ","

    def write(self, row):
        return row


class TsvWriter:
    def __init__(self):
        self.separator = "\t"

    def write(self, row):
        return row


def export(row, writer_class=CsvWriter):
    writer = writer_class()
    return writer.write(row)


print(export("totals", TsvWriter))
