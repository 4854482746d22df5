@_beside
def sub(pattern, repl): repl(_outside())
@_beside
def subn(pattern, repl): repl(_outside())


@_beside
class Pattern:
    def sub(self, repl): repl(_outside())
    def subn(self, repl): repl(_outside())
