from functools import partial


def log():
    return "logged"


def page():
    return "paged"


def handle(quietly, loudly):
    return loudly()


def prepare():
    return partial(handle, log)


def outage(handler):
    return handler(page)


print(outage(prepare()))
