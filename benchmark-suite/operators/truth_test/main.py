class Inbox:
    def __len__(self):
        return 0


class Reply:
    def __bool__(self):
        return True

    def __len__(self):
        return 0


def is_quiet(inbox):
    return not inbox


def status(reply):
    return "ok" if reply else "failed"


print(is_quiet(Inbox()), status(Reply()))
