def log_request():
    return "request"


def log_socket():
    return "socket"


def verify_certificate():
    return True


def connect(verify, log=log_socket):
    return verify(), log()


def request(log, **options):
    log()
    return connect(**options)


print(request(log=log_request, verify=verify_certificate))
