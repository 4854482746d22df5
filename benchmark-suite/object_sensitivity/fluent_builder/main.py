def show_page():
    return "page"


def show_image():
    return "image"


def apologise():
    return "sorry"


class Request:
    def then(self, callback):
        self.success = callback
        return self

    def otherwise(self, callback):
        self.failure = callback
        return self


def browse():
    return Request().then(show_page).otherwise(apologise).success()


def prefetch():
    return Request().otherwise(apologise).then(show_image).success()


print(browse(), prefetch())
