class ParseError(Exception):
    def __init__(self, line):
        self.line = line


class DateError(Exception):
    def __init__(self, line):
        self.line = line


class Parser:
    error = ParseError

    def fail(self):
        raise self.error(3)


class DateParser(Parser):
    error = DateError


try:
    DateParser().fail()
except DateError:
    print("bad date")
