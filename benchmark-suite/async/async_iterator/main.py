class Message:
    def read(self):
        return "hello"


class Feed:
    def __init__(self):
        self.waiting = [Message()]

    def __aiter__(self):
        return self

    async def __anext__(self):
        if not self.waiting:
            raise StopAsyncIteration
        return self.waiting.pop()

    def __iter__(self):
        return self

    def __next__(self):
        raise StopIteration


async def follow(feed):
    async for message in feed:
        print(message.read())


try:
    follow(Feed()).send(None)
except StopIteration:
    print("done")
