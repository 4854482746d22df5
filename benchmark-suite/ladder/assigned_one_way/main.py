class Dog:
    def speak(self):
        return "woof"


class Cat:
    def speak(self):
        return "mew"


pet = Dog()
stray = Cat()
last_seen = pet
last_seen = stray
print(pet.speak())
