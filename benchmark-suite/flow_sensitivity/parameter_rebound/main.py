class Socket:
    def send(self, data):
        return "sent in the clear"

    def address(self):
        return "port 80"


class Tunnel:
    def __init__(self, address):
        self.address = address

    def send(self, data):
        return "sent through " + self.address


def upload(link):
    link = Tunnel(link.address())
    return link.send("report")


print(upload(Socket()))
