class Busy(Exception):
    def explain(self):
        return "try again"


class Unplugged(Exception):
    def explain(self):
        return "check the cable"


def dial(attempt):
    if attempt == 0:
        raise Busy()
    raise Unplugged()


def connect():
    for attempt in range(2):
        try:
            dial(attempt)
        except Busy as error:
            print(error.explain())


def go_online():
    try:
        connect()
    except Exception as error:
        print(error.explain())


go_online()
