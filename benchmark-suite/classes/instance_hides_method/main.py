def recorded_message():
    return "please hold"


class Helpline:
    def __init__(self):
        self.answer = recorded_message

    def answer(self):
        return "how can I help?"


def dial():
    return Helpline().answer()


print(dial())
