class Cat:
    def speak(self):
        return "miaow"


class Dog:
    def speak(self):
        return "woof"


def keep(pet):
    def fetch():
        return pet

    return fetch


from_basket = keep(Cat())
from_kennel = keep(Dog())


def indoors():
    return from_basket().speak()


def outdoors():
    return from_kennel().speak()


print(indoors(), outdoors())
