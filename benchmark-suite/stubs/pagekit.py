"""Stands in for a web framework."""


class View:
    def __init__(self):
        self.status = 200

    def dispatch(self):
        return self.get()

    def redirect(self):
        return 302


class App:
    def __init__(self):
        self.handlers = []

    def route(self, handler):
        self.handlers.append(handler)
        return handler

    def serve(self):
        return [handler() for handler in self.handlers]
