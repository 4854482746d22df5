@_beside
class HTMLParser:
    def feed(self, data): getattr(self, "handle_" + "")(*_outside())
