class Row:
    def text(self):
        return "one row"


class Page:
    def text(self):
        return "a whole page"

    def first(self):
        return Row()


async def fetch():
    return Page()


async def rows():
    page = await fetch()
    yield page.first()


async def export():
    return [row.text() async for row in rows()]


try:
    export().send(None)
except StopIteration as done:
    print(done.value)
