async def brew():
    return "coffee"


def order():
    return brew()


async def collect(ticket):
    return await ticket


try:
    collect(order()).send(None)
except StopIteration as done:
    print(done.value)
