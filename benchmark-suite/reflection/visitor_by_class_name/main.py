class Heading:
    pass


class Rule:
    pass


class Renderer:
    def visit(self, node):
        return getattr(self, f"visit_{type(node).__name__}", self.skip)(node)

    def visit_Heading(self, node):
        return "<h1>"

    def skip(self, node):
        return ""

    def leave_Heading(self, node):
        return "</h1>"


print([Renderer().visit(node) for node in (Heading(), Rule())])
