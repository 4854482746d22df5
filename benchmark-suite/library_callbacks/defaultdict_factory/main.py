from collections import defaultdict


class Tab:
    def add(self, drink):
        return drink


def open_tab():
    return Tab()


def open_bar():
    return defaultdict(open_tab)


def order(tabs):
    return tabs["Ada"].add("tea")


def owes(tabs):
    return tabs.get("Ben")


tabs = open_bar()
print(order(tabs), owes(tabs))
