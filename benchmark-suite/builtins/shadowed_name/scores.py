def average(total, count):
    return round(total / count)
