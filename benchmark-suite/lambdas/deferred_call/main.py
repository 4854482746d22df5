def download(name):
    return name + ".zip"


def retry(attempt):
    return attempt()


def update():
    return retry(lambda: download("maps"))


print(update())
