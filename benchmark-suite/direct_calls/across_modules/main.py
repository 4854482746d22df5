from menu import dish_of_the_day


def soup():
    return "tinned soup"


print(dish_of_the_day()())
