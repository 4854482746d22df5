from pagekit import View


def load_prices():
    return [3, 4]


class PricePage(View):
    def get(self):
        return load_prices()


class Cache:
    def dispatch(self):
        return "cached"

    def get(self):
        return None


def handle():
    return PricePage().dispatch()


print(handle())
