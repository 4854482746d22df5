class Animal:
    def speak(self):
        return "..."

    def sleep(self):
        return "zzz"


def bark(self):
    return "woof"


Dog = type("Dog", (Animal,), {"speak": bark})
print(Dog().speak(), Dog().sleep())
