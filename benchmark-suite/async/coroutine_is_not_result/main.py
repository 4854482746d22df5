class Connection:
    def close(self):
        return "closed"


async def connect():
    return Connection()


def cancel():
    connect().close()


async def finish():
    return (await connect()).close()


cancel()
try:
    finish().send(None)
except StopIteration as done:
    print(done.value)
