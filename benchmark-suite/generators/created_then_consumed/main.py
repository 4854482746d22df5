def read_sensor():
    return 21


def readings():
    yield read_sensor()


def open_feed():
    return readings()


def average(feed):
    return sum(feed)


print(average(open_feed()))
