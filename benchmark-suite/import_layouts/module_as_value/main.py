import english
import french


def welcome(language):
    return language.greet()


print(welcome(french), english.NAME)
