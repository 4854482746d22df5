def ready():
    return "ready"


def polish():
    return "polished"


def worker():
    job = yield ready
    job()
    yield ready


def manage():
    employee = worker()
    status = next(employee)
    status()
    employee.send(polish)


manage()
