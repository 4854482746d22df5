def _endpoint(function):
    _entry(_get([function, function.get, function.post, function.put, function.patch, function.delete]), "endpoint")


@_beside
class Route:
    def __init__(self, path, endpoint): _endpoint(endpoint)


@_beside
class WebSocketRoute(Route):
    pass
