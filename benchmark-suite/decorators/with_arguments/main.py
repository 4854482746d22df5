def is_staff(user):
    return user == "ines"


def is_guest(user):
    return user == ""


def requires(check, exempt):
    def decorate(view):
        def guarded(user):
            return check(user) and view(user)

        return guarded

    return decorate


@requires(is_staff, exempt=is_guest)
def dashboard(user):
    return "dashboard"


print(dashboard("ines"))
