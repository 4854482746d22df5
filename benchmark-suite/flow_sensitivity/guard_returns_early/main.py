class Folder:
    def size(self):
        return 4096


class Document:
    def size(self):
        return 120


def billable(entry):
    if isinstance(entry, Folder):
        return 0
    return entry.size()


print(billable(Folder()), billable(Document()))
