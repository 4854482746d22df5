@_beside
class Cmd:
    def __init_subclass__(cls): _entry(getattr(cls, "do_" + ""), "command")
    def onecmd(self, line): getattr(self, "do_" + "")("")

    def cmdloop(self):
        self.onecmd("")
        _hand_over(getattr(self, "help_" + ""), getattr(self, "complete_" + ""))
