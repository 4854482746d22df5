from contextlib import asynccontextmanager


class Cursor:
    async def query(self):
        return "rows"


class Pool:
    async def query(self):
        return "no cursor"

    async def release(self):
        print("released")


@asynccontextmanager
async def borrowed(pool):
    yield Cursor()
    await pool.release()


async def report():
    async with borrowed(Pool()) as cursor:
        return await cursor.query()


try:
    report().send(None)
except StopIteration as done:
    print(done.value)
