class Quote:
    def total(self):
        return 99


class Fallback:
    def total(self):
        return 0


def announced(request):
    async def wrapper():
        print("asking")
        return await request()

    return wrapper


@announced
async def get_quote():
    return Quote()


async def checkout():
    return (await get_quote()).total()


try:
    checkout().send(None)
except StopIteration as done:
    print(done.value)
