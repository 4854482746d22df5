def default_port():
    return 8080


def default_host():
    return "localhost"


PORT = default_port()
