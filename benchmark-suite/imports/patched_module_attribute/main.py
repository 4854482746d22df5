import clock
from clock import now


def frozen():
    return "12:00"


def real_time():
    return now()


clock.now = frozen
print(clock.timestamp(), real_time())
