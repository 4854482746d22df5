from src.clock import wait


class Oven:
    def bake(self):
        wait()
