from django import _start


@_beside
def get_wsgi_application(): _start()
