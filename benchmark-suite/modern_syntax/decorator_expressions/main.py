def public(view):
    return view


def private(view):
    return view


ACCESS = {"guest": public, "staff": private}


@ACCESS["staff"]
def accounts():
    return "figures"


@lambda view: view
def home():
    return "welcome"


print(accounts(), home())
