class Letter:
    def sign_off(self):
        return "Yours faithfully"


def email():
    return "Thanks. " + sign_off()


def sign_off():
    return "Best wishes"


print(email())
