from contextlib import ExitStack, closing


class Session:
    def send(self):
        return "in a session"


class Server:
    def __enter__(self):
        return Session()

    def __exit__(self, *error):
        return False

    def send(self):
        return "outside a session"


class Pipe:
    def send(self):
        return "down the pipe"

    def close(self):
        print("closed")


def remote():
    with ExitStack() as stack:
        return stack.enter_context(Server()).send()


def local():
    with closing(Pipe()) as pipe:
        return pipe.send()


print(remote(), local())
