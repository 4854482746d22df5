from pagekit import App

app = App()


def route(handler):
    return None


def menu():
    return "soup"


@app.route
def today():
    return menu()


def preview():
    return today()


print(preview())
