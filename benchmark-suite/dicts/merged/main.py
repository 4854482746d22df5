def show_help():
    return "help"


def search():
    return "search"


def reboot():
    return "reboot"


BASIC = {"h": show_help}
ADMIN = {**BASIC, "s": search}
ADMIN.update({"r": reboot})


def try_basic():
    for command in BASIC.values():
        command()


def try_admin():
    for command in ADMIN.values():
        command()


try_basic()
try_admin()
