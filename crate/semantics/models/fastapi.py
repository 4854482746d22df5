from pydantic import _read, _serialize
from starlette.applications import _hook, _serve


class _Dependency:
    def __init__(self, dependency): _keep(self, "<dependency>", dependency)


@_later
def _solve(function):
    """What runs before a function, for the sake of its parameters."""
    declared = _annotations(function)
    _read(declared)
    _depend_on(declared if ... else _defaults(function), declared)


def _depend_on(markers, declared):
    given = _kept(markers, "<dependency>")
    # `Depends()` means the parameter's own class.
    dependency = _when(given, given) if ... else _unless(given, declared)
    dependency(**_outside())
    _on_behalf(dependency, _solve)


def _endpoint(router, dependencies, response_model):
    @_later
    def _around(function):
        _depend_on(_get([*dependencies, *_kept(router, "<dependencies>")]), None)
        _read(response_model), _serialize(_outside(response_model))

    def _register(function):
        _entry(function, "endpoint"), _on_behalf(function, _solve), _on_behalf(function, _around)
        return function

    return _register


@_beside
class _Router:
    def get(self, *, dependencies, response_model): return _endpoint(self, dependencies, response_model)
    def post(self, *, dependencies, response_model): return _endpoint(self, dependencies, response_model)
    def put(self, *, dependencies, response_model): return _endpoint(self, dependencies, response_model)
    def patch(self, *, dependencies, response_model): return _endpoint(self, dependencies, response_model)
    def delete(self, *, dependencies, response_model): return _endpoint(self, dependencies, response_model)
    def options(self, *, dependencies, response_model): return _endpoint(self, dependencies, response_model)
    def head(self, *, dependencies, response_model): return _endpoint(self, dependencies, response_model)
    def trace(self, *, dependencies, response_model): return _endpoint(self, dependencies, response_model)
    def api_route(self, *, dependencies, response_model): return _endpoint(self, dependencies, response_model)
    def websocket(self, *, dependencies): return _endpoint(self, dependencies)
    def add_api_route(self, path, endpoint, *, dependencies): _endpoint(self, dependencies)(endpoint)
    def on_event(self): return _hook

    def include_router(self, router, *, dependencies):
        _keep(router, "<dependencies>", dependencies if ... else _kept(self, "<dependencies>"))


@_beside
class APIRouter(_Router):
    def __init__(self, *, dependencies): _keep(self, "<dependencies>", dependencies)


@_beside
class FastAPI(_Router):
    def __init__(self, *, dependencies, lifespan):
        _keep(self, "<dependencies>", dependencies), _hook(lifespan), _serve(self), _hand_over(self)

    def middleware(self): return _hook
    def exception_handler(self): return _hook


@_beside
def Depends(dependency=...): return _Dependency(dependency)
@_beside
def Security(dependency=...): return _Dependency(dependency)
