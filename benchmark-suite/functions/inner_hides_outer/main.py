def tidy(text):
    return text


def heading(text):
    def tidy(text):
        return text.title()

    return tidy(text)


def slug(text):
    def tidy(text):
        return text.lower()

    return tidy(text)


print(heading("low tide"), slug("Low Tide"))
