"""Runs a user's solver on a program's facts: in the page's sandbox, or as `solving.py SOLVER FACTS REPLY`."""

from __future__ import annotations

import collections
import json
import linecache
import re
import sys
import tokenize
import traceback
import types
from collections.abc import Iterable
from typing import Any


class Mistake(Exception):
    """The solver ran, but does not keep to the interface."""


def relations_of(facts: dict[str, Any]) -> dict[str, list[Any]]:
    """Each row becomes a named tuple, which can be read by name, unpacked, and kept in a set."""
    relations = {name: rows for name, rows in facts.items() if isinstance(rows, list)}
    for name, rows in relations.items():
        row_type: Any = collections.namedtuple(name.title(), rows[0] if rows else [])  # type: ignore[misc]
        relations[name] = [row_type(**row) for row in rows]
    return relations


def graph_of(edges: Iterable[Any] | None) -> dict[str, list[str]]:
    if isinstance(edges, dict):
        edges = [(caller, callee) for caller, callees in edges.items() for callee in callees]
    if not isinstance(edges, Iterable) or isinstance(edges, str):
        raise Mistake(f"solve must return (caller, callee) pairs, and it returned {edges!r:.80}")
    graph: dict[str, set[str]] = {}
    for edge in edges:
        if not (isinstance(edge, (tuple, list)) and len(edge) == 2 and all(isinstance(end, str) for end in edge)):
            raise Mistake(f"an edge is a pair of names, (caller, callee), and solve gave {edge!r:.80}")
        # Two definitions of one name are one node.
        caller, callee = (re.sub(r"#\d+$", "", end) for end in edge)
        graph.setdefault(caller, set()).add(callee)
    return {caller: sorted(callees) for caller, callees in graph.items()}


def solve(source: str, path: str, facts: dict[str, Any]) -> dict[str, Any]:
    """Gives `graph`, or else `error` with the `line` of the solver in which it arose."""
    module = sys.modules["solver"] = types.ModuleType("solver")
    module.__file__ = path
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        if not callable(getattr(module, "solve", None)):
            raise Mistake("the file must define a function solve(facts)")
        return {"graph": graph_of(module.solve(relations_of(facts)))}
    except Mistake as mistake:
        code = getattr(getattr(module, "solve", None), "__code__", None)
        return {"error": str(mistake), "line": code.co_firstlineno if code else 1}
    except BaseException as error:  # also the interrupt at a time limit, which has a line too
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
        if isinstance(error, SyntaxError) and error.filename == path:
            return {"error": f"{type(error).__name__}: {error.msg}", "line": error.lineno or 1}
        return {"error": traceback.format_exception_only(type(error), error)[-1].strip(), "line": (lines or [1])[-1]}


def main(solver: str, facts: str, reply: str) -> None:
    with tokenize.open(solver) as source, open(facts, encoding="utf-8") as relations:
        answer = solve(source.read(), solver, json.load(relations))
    with open(reply, "w", encoding="utf-8") as file:
        json.dump(answer, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
