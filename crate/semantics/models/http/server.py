@_beside
class BaseHTTPRequestHandler:
    def __init_subclass__(cls): _entry(getattr(cls, "do_" + ""), "endpoint")


@_beside
class SimpleHTTPRequestHandler(BaseHTTPRequestHandler):
    pass


@_beside
class HTTPServer:
    def __init__(self, server_address, RequestHandlerClass): _hand_over(RequestHandlerClass)


@_beside
class ThreadingHTTPServer(HTTPServer):
    pass
