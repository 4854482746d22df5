class Runner:
    def cheer(self):
        return "hooray"


class Podium:
    def __getitem__(self, place):
        return [Runner(), Runner()][place]

    def __len__(self):
        return 2

    def cheer(self):
        return "applause"


def ceremony(podium):
    first, second = podium
    return first.cheer()


print(ceremony(Podium()))
