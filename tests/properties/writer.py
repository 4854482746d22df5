"""The modules of a program that is being generated, and the place where its next line goes."""

import random
import re
from contextlib import contextmanager

STANDARD = ("asyncio", "collections", "contextlib", "copy", "dataclasses", "functools", "itertools", "types", "typing")


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = 0
        self.package = self.name("package")
        # Each may import those before it.
        self.modules = [self.name("module"), f"{self.package}.{self.name('module')}", self.package, "main"]
        self.texts = {module: [] for module in self.modules}
        self.module, self.lines, self.indent = "main", self.texts["main"], ""

    def name(self, stem):
        """`rewrite.py` renames whatever has this form."""
        self.count += 1
        return f"{stem}_{self.count}"

    def chance(self, probability):
        return self.random.random() < probability

    def write(self, line):
        self.lines.append(self.indent + line)

    @contextmanager
    def indented(self, by="    "):
        before = self.indent
        self.indent += by
        yield
        self.indent = before

    @contextmanager
    def block(self, header):
        self.write(f"{header}:")
        with self.indented():
            yield

    @contextmanager
    def at_top_of(self, module):
        """For a module before the present one, so that no statement of it is half written."""
        before = self.module, self.lines, self.indent
        self.module, self.lines, self.indent = module, self.texts[module], ""
        yield
        self.module, self.lines, self.indent = before

    def importable(self):
        return self.modules[: self.modules.index(self.module)]

    def imported(self, module, name):
        """Imports a name in one of the ways that there are, and gives the expression for it."""
        alias, leaf = self.name("alias"), module.rpartition(".")[2]
        ways = [(f"from {module} import {name}", name), (f"from {module} import {name} as {alias}", alias)]
        ways.append((f"import {module} as {alias}", f"{alias}.{name}"))
        if self.module == "main":
            ways.append((f"import {module}", f"{module}.{name}"))
        if self.module == self.package and "." in module:
            ways += [(f"from .{leaf} import {name}", name), (f"from . import {leaf} as {alias}", f"{alias}.{name}")]
        if not self.indent:
            ways.append((f"from {module} import *", name))
        statement, expression = self.random.choice(ways)
        self.write(statement)
        return expression

    def files(self):
        files = {}
        for module, lines in self.texts.items():
            text = "".join(f"{line}\n" for line in lines)
            imports = "".join(f"import {name}\n" for name in STANDARD if re.search(rf"\b{name}\.", text))
            files[module.replace(".", "/") + ("/__init__.py" if module == self.package else ".py")] = imports + text
        return files
