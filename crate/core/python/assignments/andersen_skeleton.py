"""Andersen's analysis over the facts: flow-insensitive, context-insensitive and field-sensitive.

An object is (kind, name) from `allocate`, ("instance", class, site), or ("method", function, receiver).
A pointer is a variable's name, (object, field), or any other key that you find useful.

Fill in the five numbered parts. After 1 and 2, and the call of a function in 5, the smallest cases pass.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from functools import partial
from typing import Any, Callable

Facts = dict[str, list[Any]]
Object = tuple[Any, ...]
FUNCTIONS = ("function", "staticmethod", "classmethod")


class Andersen:
    def __init__(self, facts: Facts) -> None:
        self.code = {name: index(facts[name], "scope") for name in ("allocate", "copy", "load", "store", "call")}
        self.arguments, self.parameters = index(facts["argument"], "site"), index(facts["parameter"], "function")
        self.orders, self.returns = index(facts["base"], "owner"), dict(facts["return"])
        self.members = {(row.owner, row.name): row.variable for row in facts["class"]}
        self.points_to: dict[Hashable, set[Object]] = defaultdict(set)
        self.rules: dict[Hashable, list[Callable[[Object], None]]] = defaultdict(list)
        self.worklist: list[tuple[Hashable, Object]] = []
        self.reached: set[Hashable] = set()
        self.edges: set[tuple[str, str]] = set()

    def add(self, pointer: Hashable, value: Object) -> None:
        self.worklist.append((pointer, value))

    def each(self, pointer: Hashable, rule: Callable[[Object], None]) -> None:
        """Applies a rule to every object that the pointer has, or will have."""
        self.rules[pointer].append(rule)
        for value in list(self.points_to[pointer]):
            rule(value)

    def flow(self, source: Hashable, target: Hashable) -> None:
        self.each(source, partial(self.add, target))

    def propagate(self) -> None:
        """Works off the worklist. An object that is new to a pointer goes to each of that pointer's rules."""
        # Your code: 1.

    def reach(self, scope: str) -> None:
        """Adds the constraints of a scope's statements, once. The body of a class runs where the class is made."""
        if scope in self.reached:
            return
        self.reached.add(scope)
        for row in self.code["allocate"][scope]:
            self.add(row.target, (row.kind, row.object))
            if row.kind == "class":
                self.reach(row.object)
        # Your code: 2. The rows of copy, load, store and call.

    def store(self, row: Any, base: Object) -> None:
        """`base.field = source`, for one object."""
        # Your code: 3.

    def load(self, field: str, then: Callable[[Object], None], base: Object) -> None:
        """Gives `then` an object's own field. An instance or a class also has what is stored on each class in its
        order, up to the first that has a member of that name, and that member. Those are bound to it."""
        # Your code: 4.

    def call(self, site: Any, target: Hashable, callee: Object) -> None:
        """A library name is only an edge. A class makes an instance, adds it to ("instances", class), and calls its
        `__init__`. An instance calls its `__call__`. A function or a method is an edge, and is invoked."""
        # Your code: 5.

    def invoke(self, callee: Object, arguments: list[Any]) -> None:
        self.reach(callee[1])
        receiver = ("receiver", callee) if callee[0] == "method" else None
        if receiver:
            self.add(receiver, callee[2])
        for source, parameter in match(self.parameters[callee[1]], receiver, arguments):
            self.flow(source, parameter)

    def enter(self, function: Object, instance: Object) -> None:
        self.invoke(bind(function, instance), [])


def bind(found: Object, base: Object) -> Object:
    if found[0] == "classmethod":
        return ("method", found[1], ("class", base[1]))
    return ("method", found[1], base) if found[0] == "function" and base[0] == "instance" else found


def match(parameters: list[Any], receiver: Hashable, arguments: list[Any]) -> list[tuple[Any, str]]:
    """Pairs each source with the variable of a parameter that takes it. A receiver takes position 0."""
    given = [(it.position + (bool(receiver) and it.position >= 0), it.name, it.source) for it in arguments]
    pairs, left = [], list(parameters)
    for position, name, source in sorted([(0, "", receiver)] * bool(receiver) + given, key=lambda it: "*" in it[1]):
        if "*" in name:
            takers = [it for it in left if it.name == name or (it.position >= position and "*" not in it.name)]
        else:
            takers = [it for it in left if (it.name == name if name else it.position == position)]
            left = [it for it in left if it not in takers]
            takers = takers or [it for it in left if it.name == ("**" if name else "*")]
        pairs += [(source, it.variable) for it in takers]
    return pairs + [(it.default, it.variable) for it in left if it.default]


def index(rows: list[Any], column: str) -> dict[str, list[Any]]:
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, column)].append(row)
    return groups


def solve(facts: Facts) -> set[tuple[str, str]]:
    solver = Andersen(facts)
    for module in {scope for rows in solver.code.values() for scope in rows} - {it.object for it in facts["allocate"]}:
        solver.reach(module)
    solver.propagate()
    # What nothing calls is called from outside: a method on any instance of its class, or on one made there.
    for row in [it for it in facts["allocate"] if it.kind in FUNCTIONS and it.object not in solver.reached]:
        if solver.orders[row.scope]:
            solver.add(("instances", row.scope), ("instance", row.scope, None))
            solver.each(("instances", row.scope), partial(solver.enter, (row.kind, row.object)))
        else:
            solver.invoke((row.kind, row.object), [])
    solver.propagate()
    return solver.edges
