"""A lending library: catalogue, members, loans, fines and reports."""
import json
from collections import defaultdict

EVENTS = defaultdict(list)


def on(event):
    def register(handler):
        EVENTS[event].append(handler)
        return handler
    return register


def emit(event, *args):
    for handler in EVENTS[event]:
        handler(*args)


def audited(method):
    def wrapper(self, *args):
        self.log.write(method.__name__)
        return method(self, *args)
    return wrapper


class Log:
    def __init__(self):
        self.lines = []

    def write(self, line):
        self.lines.append(line)

    def __enter__(self):
        self.write("open")
        return self

    def __exit__(self, *error):
        self.write("close")


class Item:
    days = 21

    def __init__(self, title):
        self.title = title

    def fine(self, late):
        return self.rate() * late

    def rate(self):
        return 0.1

    def __str__(self):
        return self.title


class Book(Item):
    def __init__(self, title, author):
        super().__init__(title)
        self.author = author

    def __str__(self):
        return f"{self.title} by {self.author}"


class Film(Item):
    days = 7

    def rate(self):
        return 1.0


class Magazine(Item):
    def rate(self):
        return 0.05


class Member:
    def __init__(self, name, channel):
        self.name = name
        self.channel = channel
        self.debt = 0

    def notify(self, text):
        self.channel(self, text)

    @property
    def is_blocked(self):
        return self.debt > limit_for(self)


def limit_for(member):
    return 10


def by_email(member, text):
    print("mail", member.name, text)


def by_post(member, text):
    print("post", member.name, text)


class Catalogue:
    def __init__(self):
        self.items = {}

    def add(self, item):
        self.items[item.title] = item

    def __getitem__(self, title):
        return self.items[title]

    def __iter__(self):
        return iter(sorted(self.items.values(), key=title_of))


def title_of(item):
    return item.title.lower()


class Desk:
    def __init__(self, catalogue, log):
        self.catalogue = catalogue
        self.log = log
        self.loans = {}

    @audited
    def lend(self, member, title, today):
        if member.is_blocked:
            return emit("refused", member)
        item = self.catalogue[title]
        self.loans[title] = (member, today + item.days)
        emit("lent", member, item)

    @audited
    def take_back(self, title, today):
        member, due = self.loans.pop(title)
        if today > due:
            member.debt += self.catalogue[title].fine(today - due)
            emit("late", member)


@on("lent")
def send_receipt(member, item):
    member.notify("borrowed " + str(item))


@on("late")
def send_reminder(member):
    member.notify("you owe " + money(member.debt))


@on("refused")
def send_refusal(member):
    member.notify("blocked")


def money(amount):
    return "%.2f" % amount


class TextReport:
    def render(self, catalogue):
        return "\n".join(self.row(item) for item in catalogue)

    def row(self, item):
        return str(item)


class JsonReport(TextReport):
    def render(self, catalogue):
        return json.dumps([self.row(item) for item in catalogue])

    def row(self, item):
        return {"title": item.title}


REPORTS = {"text": TextReport, "json": JsonReport}


def report(kind, catalogue):
    print(REPORTS[kind]().render(catalogue))


def stock():
    catalogue = Catalogue()
    catalogue.add(Book("Emma", "Austen"))
    catalogue.add(Film("Alien"))
    return catalogue


def main():
    ada = Member("Ada", by_email)
    Member("Bo", by_post)
    with Log() as log:
        desk = Desk(stock(), log)
        desk.lend(ada, "Alien", 0)
        desk.take_back("Alien", 12)
    report("text", desk.catalogue)


main()
