import ast


class Names(ast.NodeVisitor):
    def visit_Name(self, node):
        self.note(node.id)

    def note(self, name):
        pass


class Numbers(ast.NodeVisitor):
    def visit_Name(self, node):
        pass


def collect(text):
    Names().visit(ast.parse(text))


collect("width + 1")
