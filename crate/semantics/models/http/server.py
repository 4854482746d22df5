@_beside
class BaseHTTPRequestHandler:
    def __init_subclass__(cls): _entry(getattr(cls, "do_" + ""), "endpoint")


@_beside
class SimpleHTTPRequestHandler(BaseHTTPRequestHandler):
    pass
