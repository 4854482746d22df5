import scores


def round(number):
    return "round " + str(number)


print(round(3), scores.average(7, 2))
