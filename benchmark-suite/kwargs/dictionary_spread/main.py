def draw_axes():
    return "axes"


def draw_legend():
    return "legend"


def thumbnail(legend, axes):
    return axes()


style = {"axes": draw_axes, "legend": draw_legend}
print(thumbnail(**style))
