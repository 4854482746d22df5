"""A context selector for Andersen's analysis: 2-object sensitivity, with a heap context of one element.

A context is a tuple of allocation sites, the oldest first. The solver asks the three functions below, and no others.

As they stand, they give the context-insensitive analysis. Change them, and leave the solver as it is.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from functools import partial
from typing import Any, Callable, NamedTuple

Facts = dict[str, list[Any]]
Context = tuple[str, ...]
# The context of each function around some code, and last its own. That is what a closure keeps.
Frame = tuple[tuple[str, Context], ...]
FUNCTIONS = ("function", "staticmethod", "classmethod")


class Object(NamedTuple):
    kind: str
    name: str  # of a function, or of an instance's class
    site: str = ""
    heap: Context = ()
    closure: Frame = ()
    receiver: Any = None


def function_context(caller: Context, site: str) -> Context:
    """For a call without a receiver."""
    return ()  # Your code: 1.


def method_context(caller: Context, site: str, receiver: Object) -> Context:
    """For a call on a receiver, which has its allocation site in `site` and its heap context in `heap`."""
    return ()  # Your code: 2.


def heap_context(maker: Context) -> Context:
    """For an object that is made by code which runs in this context."""
    return ()  # Your code: 3.


class Solver:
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
        while self.worklist:
            pointer, value = self.worklist.pop()
            if value not in self.points_to[pointer]:
                self.points_to[pointer].add(value)
                for rule in list(self.rules[pointer]):
                    rule(value)

    def reach(self, scope: str, frame: Frame) -> None:
        if (scope, frame) in self.reached:
            return
        self.reached.add((scope, frame))
        for row in self.code["allocate"][scope]:
            heap, closure = heap_context(context_of(frame)) * (row.kind == "container"), frame * (row.kind in FUNCTIONS)
            self.add(at(frame, row.target), Object(row.kind, row.object, row.object, heap, closure))
            if row.kind == "class":
                self.reach(row.object, frame)
        for row in self.code["copy"][scope]:
            self.flow(at(frame, row.source), at(frame, row.target))
        for row in self.code["load"][scope]:
            self.each(at(frame, row.base), partial(self.load, row.field, partial(self.add, at(frame, row.target))))
        for row in self.code["store"][scope]:
            self.each(at(frame, row.base), partial(self.store, row.field, at(frame, row.source)))
        for row in self.code["call"][scope]:
            self.each(at(frame, row.callee), partial(self.call, row, frame, at(frame, row.target)))

    def store(self, field: str, source: Hashable, base: Object) -> None:
        self.flow(source, (base, field))

    def load(self, field: str, then: Callable[[Object], None], base: Object) -> None:
        self.each((base, field), then)
        for row in self.orders[base.name] if base.kind in ("instance", "class") else []:
            self.each((Object("class", row.ancestor, row.ancestor), field), lambda found: then(bind(found, base)))
            if (row.ancestor, field) in self.members:
                return self.each(at((), self.members[row.ancestor, field]), lambda found: then(bind(found, base)))

    def call(self, site: Any, frame: Frame, target: Hashable, callee: Object) -> None:
        caller, receiver = context_of(frame), callee.receiver
        if callee.kind == "library":
            self.edges.add((site.scope, callee.name))
        elif callee.kind == "class":
            instance = Object("instance", callee.name, site.site, heap_context(caller))
            self.add(target, instance)
            self.load("__init__", partial(self.call, site, frame, None), instance)
        elif callee.kind == "instance":
            self.load("__call__", partial(self.call, site, frame, target), callee)
        elif callee.kind in FUNCTIONS:
            context = method_context(caller, site.site, receiver) if receiver else function_context(caller, site.site)
            inner = (*callee.closure, (callee.name, context))
            self.edges.add((site.scope, callee.name))
            self.reach(callee.name, inner)
            self.add(("receiver", callee), receiver or callee)
            arguments = [it._replace(source=at(frame, it.source)) for it in self.arguments[site.site]]
            parameters = [
                it._replace(default=it.default and at(inner, it.default)) for it in self.parameters[callee.name]
            ]
            for source, parameter in match(parameters, receiver and ("receiver", callee), arguments):
                self.flow(source, at(inner, parameter))
            self.flow(at(inner, self.returns[callee.name]), target)


def context_of(frame: Frame) -> Context:
    return frame[-1][1] if frame else ()


def at(frame: Frame, variable: str) -> Hashable:
    """A variable, in the frame of the function that it belongs to. Those of modules and classes have none."""
    owner = variable.rpartition(":")[0]
    return (variable, next((frame[: depth + 1] for depth, (scope, _) in enumerate(frame) if scope == owner), ()))


def bind(found: Object, base: Object) -> Object:
    if found.kind == "classmethod" and not found.receiver:
        return found._replace(receiver=Object("class", base.name, base.name))
    is_method = found.kind == "function" and base.kind == "instance" and not found.receiver
    return found._replace(receiver=base) if is_method else found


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
    """Only what the modules' own code leads to is analysed."""
    solver = Solver(facts)
    for module in {scope for rows in solver.code.values() for scope in rows} - {it.object for it in facts["allocate"]}:
        solver.reach(module, ())
    solver.propagate()
    return solver.edges
