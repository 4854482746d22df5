class Metre:
    def in_feet(self):
        pass
