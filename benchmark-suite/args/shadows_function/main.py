def render(page):
    return "<p>" + page


def as_text(page):
    return page


def publish(render, page):
    return render(page)


print(publish(as_text, "news"))
