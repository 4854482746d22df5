class Node:
    def visit(self):
        return "network node"


class Tree:
    class Node:
        def __init__(self):
            self.children = []

        def visit(self):
            return "tree node"

    def grow(self):
        return self.Node()


print(Tree().grow().visit())
