"""Stands in for a mail library."""


class Message:
    def __init__(self, text=""):
        self.text = text

    def send(self):
        return "sent"


def send(text):
    return "sent"


def connect():
    return Message()
