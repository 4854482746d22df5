@_beside
class NodeVisitor:
    def visit(self, node):
        self.generic_visit(node)
        return getattr(self, "visit_" + "")(_outside()) if ... else ...

    def generic_visit(self, node): self.visit(_outside())


@_beside
class NodeTransformer(NodeVisitor):
    pass
