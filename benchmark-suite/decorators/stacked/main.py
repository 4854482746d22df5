def bold(inner):
    def in_bold():
        return "<b>" + inner() + "</b>"

    return in_bold


def linked(inner):
    def in_link():
        return "<a>" + inner() + "</a>"

    return in_link


@linked
@bold
def headline():
    return "Tide tables"


print(headline())
