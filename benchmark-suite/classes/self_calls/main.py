def check():
    return "module check"


def log():
    return "module log"


class Boiler:
    def check(self):
        return "pressure fine"

    def log(self):
        return "boiler log"

    def service(self):
        return self.check(), log()


print(Boiler().service())
