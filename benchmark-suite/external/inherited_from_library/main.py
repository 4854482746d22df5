from pagekit import View


class OldPage(View):
    def target(self):
        return "/new"

    def move(self):
        return self.redirect(), self.target()


class Signpost:
    def __init__(self):
        self.arrow = "left"

    def redirect(self):
        return self.arrow


print(OldPage().move())
