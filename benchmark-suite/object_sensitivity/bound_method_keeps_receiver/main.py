class Rain:
    def describe(self):
        return "wet"


class Snow:
    def describe(self):
        return "white"


class Station:
    def __init__(self, weather):
        self.weather = weather

    def observe(self):
        return self.weather


coast = Station(Rain()).observe
summit = Station(Snow()).observe


def shipping_forecast():
    return coast().describe()


def ski_report():
    return summit().describe()


print(shipping_forecast(), ski_report())
