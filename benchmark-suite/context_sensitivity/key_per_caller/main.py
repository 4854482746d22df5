def to_csv():
    return "a,b"


def to_html():
    return "<table>"


WRITERS = {"csv": to_csv, "html": to_html}


def writer_for(kind):
    return WRITERS[kind]


def download():
    return writer_for("csv")()


def preview():
    return writer_for("html")()


print(download(), preview())
