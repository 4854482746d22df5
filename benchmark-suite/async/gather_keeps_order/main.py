import asyncio


class Forecast:
    def headline(self):
        return "rain"


class News:
    def headline(self):
        return "elections"


async def weather():
    return Forecast()


async def news():
    return News()


async def front_page():
    started = asyncio.create_task(weather())
    sidebar, lead = await asyncio.gather(started, news())
    return lead.headline()


print(asyncio.run(front_page()))
