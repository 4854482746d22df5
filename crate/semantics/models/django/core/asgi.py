from django import _start


@_beside
def get_asgi_application(): _start()
