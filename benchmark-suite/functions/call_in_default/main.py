def today():
    return "Monday"


def open_diary():
    def add_entry(text, day=today()):
        return day + ": " + text

    return add_entry("rain")


print(open_diary())
