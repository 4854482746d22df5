import recipes


def dish_of_the_day():
    return recipes.soup
