class Report:
    def render(self):
        return self.header() + self.body()

    def header(self):
        return "Report: "

    def body(self):
        return "empty"


class Sales(Report):
    def body(self):
        return "up 4%"


class Weather(Report):
    def header(self):
        return "Forecast: "


print(Sales().render())
