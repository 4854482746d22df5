ON_START = []
ON_STOP = []


def at_start(task):
    ON_START.append(task)
    return task


def at_stop(task):
    ON_STOP.append(task)
    return task


@at_start
def load_map():
    return "map"


@at_start
def load_sounds():
    return "sounds"


@at_stop
def save_game():
    return "saved"


def start():
    for task in ON_START:
        task()


start()
