import mailer


class Outbox:
    def send(self):
        return "queued"


def body():
    return "see you at six"


def remind():
    connection = mailer.connect()
    connection.text = body()
    return connection.send()


print(remind())
