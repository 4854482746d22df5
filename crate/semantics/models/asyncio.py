def _result(awaitable): return await awaitable
def run(main): return _result(main)
def create_task(coro): return coro
def ensure_future(coro_or_future): return coro_or_future
def shield(arg): return arg
def wait_for(fut): return fut
async def gather(first, second, third, /, *others): return [await first, await second, await third, *[await _get(others)]]
async def to_thread(function, /, *args, **kwargs): return function(*args, **kwargs)
@_beside
def get_running_loop(): return _outside(_named("asyncio.SelectorEventLoop"))
@_beside
def get_event_loop(): return _outside(_named("asyncio.SelectorEventLoop"))


class TaskGroup:
    async def __aenter__(self): return self
    def create_task(self, coro): return coro


@_beside
class Queue:
    async def put(self, item): _keep(self, "<items>", item)
    async def get(self): return _kept(self, "<items>")
    def put_nowait(self, item): _keep(self, "<items>", item)
    def get_nowait(self): return _kept(self, "<items>")
