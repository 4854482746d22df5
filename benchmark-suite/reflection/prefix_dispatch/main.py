class Shell:
    def run(self, line):
        return getattr(self, "do_" + line.strip())()

    def do_list(self):
        return "a b c"

    def do_quit(self):
        return "bye"

    def help_quit(self):
        return "leaves the shell"


shell = Shell()
for line in "list, quit".split(","):
    print(shell.run(line))
