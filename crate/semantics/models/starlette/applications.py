from starlette.routing import _endpoint


@_later
def _serve(app): app(_outside(), _outside(), _outside())


def _hook(function):
    _entry(function, "hook")
    return function


@_beside
class Starlette:
    def __init__(self): _serve(self), _hand_over(self)
    def add_route(self, path, route): _endpoint(route)
    def add_exception_handler(self, exc_class_or_status_code, handler): _hook(handler)
