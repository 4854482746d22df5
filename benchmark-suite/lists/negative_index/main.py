def starter():
    return "soup"


def main_course():
    return "pie"


def dessert():
    return "trifle"


courses = [starter, main_course, dessert]
print(courses[-1]())
