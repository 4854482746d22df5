def pencil():
    return "grey"


def ink():
    return "blue"


def sketch():
    tool = pencil
    early = lambda tool=tool: tool()
    late = lambda: tool()
    tool = ink
    return early(), late()


print(sketch())
