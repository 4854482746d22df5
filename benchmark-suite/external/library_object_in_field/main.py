import io


class Door:
    def close(self):
        pass


class Log:
    def __init__(self):
        self.buffer = io.StringIO()

    def finish(self):
        self.buffer.close()


Log().finish()
Door().close()
