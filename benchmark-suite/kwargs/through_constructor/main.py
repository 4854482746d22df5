def ignore():
    return None


def highlight():
    return "glow"


def submit():
    return "sent"


class Widget:
    def __init__(self, on_click=ignore, on_hover=highlight):
        self.on_click = on_click
        self.on_hover = on_hover

    def click(self):
        return self.on_click()

    def hover(self):
        return self.on_hover()


class Link(Widget):
    def __init__(self, text, **options):
        super().__init__(**options)
        self.text = text


link = Link("Send", on_click=submit)
print(link.hover(), link.click())
