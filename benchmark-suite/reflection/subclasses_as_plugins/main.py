class Check:
    def run(self):
        return "nothing"


class Spelling(Check):
    def run(self):
        return "two typos"


class Links(Check):
    def run(self):
        return "one dead link"


class SlowLinks(Links):
    def run(self):
        return "three dead links"


def review():
    return [check().run() for check in Check.__subclasses__()]


print(review())
