import asyncio


class Channel:
    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        return False

    def __enter__(self):
        return self

    def __exit__(self, *error):
        return False

    async def post(self):
        return "posted"


async def chat():
    async with Channel() as channel:
        print(await channel.post())


asyncio.run(chat())
