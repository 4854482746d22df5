class Build:
    STAGES = ("compile", "link")

    def compile(self):
        return "objects"

    def link(self):
        return "program"

    def clean(self):
        return "nothing"

    def run(self):
        return [getattr(self, stage)() for stage in self.STAGES]


print(Build().run())
