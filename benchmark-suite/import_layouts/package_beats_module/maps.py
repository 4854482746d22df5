def sketch():
    return "in pencil"


draw = sketch
