def mix():
    return "mixed"


def bake():
    return "baked"


def ice():
    return "iced"


class Step:
    def __init__(self, action, following=None):
        self.action = action
        self.following = following


recipe = Step(mix, Step(bake, Step(ice)))
print(recipe.following.action())
