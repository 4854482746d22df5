def fire_drill():
    return "everyone out"


def dentist():
    return "back at three"


def lunch():
    return "back at one"


class Diary:
    public = []

    def __init__(self):
        self.private = []


mine, yours = Diary(), Diary()
mine.public.append(fire_drill)
mine.private.append(dentist)
yours.private.append(lunch)


def your_day():
    return [event() for event in yours.public + yours.private]


print(your_day())
