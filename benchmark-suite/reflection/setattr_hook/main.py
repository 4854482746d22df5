class Form:
    def __setattr__(self, name, value):
        print(name, "changed")
        super().__setattr__(name, value)

    def __delattr__(self, name):
        print(name, "cleared")


def edit(form):
    form.email = "ada@example.org"


def restore(form):
    form.__dict__["email"] = ""


def clear(form):
    del form.email


form = Form()
edit(form)
restore(form)
clear(form)
