def verse():
    return "verse"


def bow():
    return "bow"


def song():
    yield verse
    return bow


def concert():
    ending = yield from song()
    ending()


def listen():
    for part in concert():
        part()


listen()
