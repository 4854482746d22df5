def _result(awaitable): return await awaitable
def run(main): return _result(main)
def create_task(coroutine): return coroutine
def ensure_future(awaitable): return awaitable
def shield(awaitable): return awaitable
def wait_for(awaitable): return awaitable
async def gather(*awaitables): return [await awaitable for awaitable in awaitables]
async def to_thread(function, /, *args, **kwargs): return function(*args, **kwargs)
