def home():
    return "home"


def not_found():
    return "no such page"


def article_404():
    return "article 404"


ROUTES = {"/": home, 404: not_found, "404": article_404}


def front_page():
    return ROUTES["/"]()


def broken_link():
    return ROUTES[404]()


print(front_page(), broken_link())
