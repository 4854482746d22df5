def cheer():
    return "hooray"


def groan():
    return "oh no"


class Crowd:
    def __init__(self, **reactions):
        for event, reaction in reactions.items():
            setattr(self, event, reaction)


def score(crowd):
    return crowd.on_goal()


print(score(Crowd(on_goal=cheer, on_miss=groan)))
