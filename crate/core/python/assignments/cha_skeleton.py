"""Class hierarchy analysis over the facts. It follows no values, only what the text declares.

- A name means the functions, classes and library names that are allocated to it, or imported as it.
- A call of a class reaches the `__init__` that the class has or inherits.
- `receiver.name()` reaches what `name` is in a class, or in any class below it, if the receiver is that class by its
  name or the first parameter of one of its methods. For any other receiver it reaches every method called `name`.
- The code of the modules is reachable, and so is the body of a class that reachable code makes.

Fill in the four numbered parts.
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
        return set()  # Your code: 1.

    def resolve_method(self, receiver: str, name: str) -> set[str]:
        """The targets of `receiver.name()`."""
        return set()  # Your code: 2.

    def resolve(self, call: Any) -> set[str]:
        """The targets of a row of `call`. Its callee is a method if a row of `load` fills a temp with it."""
        return set()  # Your code: 3.

    def call_graph(self) -> set[tuple[str, str]]:
        """A worklist of scopes, which starts with the modules."""
        return set()  # Your code: 4.


def index(rows: list[Any], column: str) -> dict[str, list[Any]]:
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, column)].append(row)
    return groups


def solve(facts: Facts) -> set[tuple[str, str]]:
    return Cha(facts).call_graph()
