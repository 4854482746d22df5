class Caterpillar:
    def eat(self):
        return "leaf"

    def move(self):
        return "crawl"


class Butterfly:
    def eat(self):
        return "nectar"

    def move(self):
        return "fly"


insect = Caterpillar()
insect.eat()
insect = Butterfly()
insect.move()
