import mailer


def send(text):
    return "by pigeon"


def notify():
    return mailer.send("lunch is ready")


print(notify())
