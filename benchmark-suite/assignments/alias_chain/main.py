def brew():
    return "coffee"


def steep():
    return "tea"


usual = brew
spare = steep
order = usual
morning = order
print(morning())
