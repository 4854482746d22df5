def celsius(degrees):
    return degrees


def fahrenheit(degrees):
    return degrees * 9 / 5 + 32


unit = celsius


def forecast(degrees, convert=unit):
    return convert(degrees)


unit = fahrenheit
print(forecast(20))
