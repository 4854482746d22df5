class Delay(Exception):
    def announce(self):
        return "delayed"


class Fog(Delay):
    def announce(self):
        return "fog on the runway"


class Strike(Delay):
    def announce(self):
        return "crew on strike"


def take_off():
    raise Fog()


def depart():
    try:
        take_off()
    except Delay as delay:
        print(delay.announce())


depart()
