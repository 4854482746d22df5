"""Class hierarchy analysis over the facts. It follows no values, only what the text declares.

- A name means the functions, classes and library names that are allocated to it, or imported as it.
- A call of a class reaches the `__init__` that the class has or inherits.
- `receiver.name()` reaches what `name` is in a class, or in any class below it, if the receiver is that class by its
  name or the first parameter of one of its methods. For any other receiver it reaches every method called `name`.
- The code of the modules is reachable, and so is the body of a class that reachable code makes.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Any

Facts = dict[str, list[Any]]


class Cha:
    def __init__(self, facts: Facts) -> None:
        self.allocated, self.copied = index(facts["allocate"], "target"), index(facts["copy"], "target")
        self.loaded, self.calls = index(facts["load"], "target"), index(facts["call"], "scope")
        self.made_in = index(facts["allocate"], "scope")
        self.orders, self.heirs = index(facts["base"], "owner"), index(facts["base"], "ancestor")
        self.members = {(row.owner, row.name): row.variable for row in facts["class"]}
        scopes = {row.scope for name in ("allocate", "copy", "call") for row in facts[name]}
        self.modules = scopes - {row.object for row in facts["allocate"]}
        classes = set(self.orders)
        methods = {it.object: it.scope for it in facts["allocate"] if it.scope in classes and it.kind != "staticmethod"}
        firsts = [row for row in facts["parameter"] if row.position == 0 and row.function in methods]
        self.class_of_self = {row.variable: methods[row.function] for row in firsts}

    def meanings(self, variable: str, seen: frozenset[str] = frozenset()) -> list[Any]:
        """The rows of `allocate` that a name stands for. A copy from another module or from a class is a declaration:
        an import, or `super().name`."""
        rows = list(self.allocated[variable])
        for copy in self.copied[variable] if variable not in seen else []:
            own = max((it for it in self.modules if f"{copy.scope}.".startswith(f"{it}.")), key=len, default="")
            owner = copy.source.rpartition(":")[0]
            if owner not in (own, copy.scope) and (owner in self.modules or self.orders[owner]):
                rows += self.meanings(copy.source, seen | {variable})
        return rows

    def dispatch(self, owner: str, name: str) -> set[str]:
        """The functions that `name` is for an object of just this class. The first in its order to bind it counts."""
        for row in self.orders[owner]:
            if (row.ancestor, name) in self.members:
                return {it.object for it in self.meanings(self.members[row.ancestor, name]) if it.kind != "class"}
        return set()

    def resolve_method(self, receiver: str, name: str) -> set[str]:
        """The targets of `receiver.name()`."""
        declared = {row.object for row in self.meanings(receiver) if row.kind == "class"}
        declared |= {self.class_of_self[receiver]} if receiver in self.class_of_self else set()
        if declared:
            classes = {row.owner for owner in declared for row in self.heirs[owner]}
        else:
            classes = {owner for owner, member in self.members if member == name}
        return {target for owner in classes for target in self.dispatch(owner, name)}

    def resolve(self, call: Any) -> set[str]:
        """The targets of a row of `call`. Its callee is a method if a row of `load` fills a temp with it."""
        targets: set[str] = set()
        for row in self.meanings(call.callee):
            targets |= self.dispatch(row.object, "__init__") if row.kind == "class" else {row.object}
        for load in self.loaded[call.callee] if ":$" in call.callee else []:
            targets |= self.resolve_method(load.base, load.field)
        return targets

    def call_graph(self) -> set[tuple[str, str]]:
        """A worklist of scopes, which starts with the modules."""
        edges, reached, worklist = set(), set(), list(self.modules)
        while worklist:
            scope = worklist.pop()
            if scope not in reached:
                reached.add(scope)
                targets = {target for call in self.calls[scope] for target in self.resolve(call)}
                edges |= {(scope, target) for target in targets}
                worklist += [*targets, *(row.object for row in self.made_in[scope] if row.kind == "class")]
        return edges


def index(rows: list[Any], column: str) -> dict[str, list[Any]]:
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, column)].append(row)
    return groups


def solve(facts: Facts) -> set[tuple[str, str]]:
    return Cha(facts).call_graph()
