def light_theme():
    return "white"


def dark_theme():
    return "black"


def paint():
    options = {"theme": light_theme}
    options["theme"] = dark_theme
    return options["theme"]()


print(paint())
