import json


class Dog:
    def speak(self):
        return json.dumps("woof")


class Cat:
    def speak(self):
        return "miaow"


def hear(pet):
    return pet.speak()


def later(callback):
    callback()


pet = Cat()
pet = Dog()
print(hear(pet))
