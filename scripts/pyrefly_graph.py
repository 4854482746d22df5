#!/usr/bin/env python3
"""Run Pyrefly on a project, and write the call graph of its report for Pysa in PyCG's format.

    pyrefly_graph.py PYREFLY ROOT OUT FILE...

docs/accuracy.md lists what the conversion assumes.
"""

from __future__ import annotations

import functools
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from record_case import TRACER

sys.path.insert(0, str(TRACER.parent))
import tracer  # noqa: E402 - it is one file inside the core crate, not an installed module

# Without a configuration it skips the functions that have no annotations, and what Git or its own rules ignore.
FLAGS = [
    *("--check-unannotated-defs=true", "--infer-return-types=checked"),
    *("--disable-project-excludes-heuristics=true", "--use-ignore-files=false"),
    *("--skip-interpreter-query", "--output-format=omit-errors", "--report-pysa-format=json"),
]
SPELLINGS = {kind.__name__: spelling for kind, spelling in tracer.BUILTIN_TYPES}
PLATFORM_MODULES = {"posixpath": "os.path", "genericpath": "os.path"}

Json = dict[str, Any]
Function = tuple[int, str]  # a module's id, and its id for the function


class Report:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        modules = json.loads((folder / "pyrefly.pysa.json").read_bytes())["modules"].values()
        self.modules: dict[int, Json] = {module["module_id"]: module for module in modules}
        self.own = [number for number, module in self.modules.items() if module.get("is_internal")]
        self.overriders: dict[Function, list[Function]] = defaultdict(list)
        for module in self.own:
            for key, function in self.definitions(module)["function_definitions"].items():
                # Otherwise a call on any `dict` would reach each of the project's subclasses of it.
                base = function.get("overridden_base_method")
                if base and base["module_id"] in self.own:
                    self.overriders[base["module_id"], base["function_id"]].append((module, key))

    def part(self, kind: str, module: int) -> Json:
        file = self.folder / kind / self.modules[module].get("info_filename", "absent")
        return dict(json.loads(file.read_bytes())) if file.is_file() else defaultdict(dict)

    @functools.cache  # noqa: B019 - there is one report
    def definitions(self, module: int) -> Json:
        return self.part("definitions", module)

    def name(self, module: int, key: str) -> str | None:
        """Of a function `F:1` or a class `1`. None for what the source does not define, as a dataclass's methods."""
        kind = "class_definitions" if key.isdigit() else "function_definitions"
        definition = self.definitions(module)[kind].get(key)
        if definition is None or not (key.isdigit() or key.startswith("F:")):
            return None
        parent, around = definition["parent"], self.modules[module]["module_name"]
        if "Class" in parent:
            around = self.name(module, str(parent["Class"]["class_id"]))
        elif "Function" in parent:
            around = self.name(module, f"F:{parent['Function']['func_def_index']}")
        return around and f"{around}.{definition['name']}"

    def is_heir(self, cls: Json, ancestor: Json) -> bool:
        definition = self.definitions(cls["module_id"])["class_definitions"].get(str(cls["class_id"]), {})
        order = definition.get("mro", {})
        return ancestor in [cls, *(order.get("Resolved", []) if isinstance(order, dict) else [])]

    def targets(self, call: Json) -> Iterator[Function]:
        """A virtual call reaches the method, and its overrides in the subclasses of the receiver's class."""
        if not isinstance(call["target"], dict):
            return
        ((kind, target),) = call["target"].items()
        found = [(target["module_id"], target["function_id"])]
        for function in found:  # grows as it goes
            found += [
                other for other in self.overriders.get(function, []) if kind == "Overrides" and other not in found
            ]
        yield found[0]
        for module, key in found[1:]:
            cls = self.definitions(module)["function_definitions"][key].get("defining_class")
            if not cls or "receiver_class" not in call or self.is_heir(cls, call["receiver_class"]):
                yield module, key

    def callees(self, expression: Json, is_written: bool) -> Iterator[str]:
        ((kind, parts),) = expression.items()
        calls = [*parts.get("property_getters", []), *parts.get("property_setters", [])]
        if kind in ("Call", "FormatStringStringify"):
            calls += [call for key in ("call_targets", "targets") for call in parts.get(key, [])]
            calls += [call for key in ("init_targets", "new_targets") for call in parts.get(key, [])]
        for module, key in {target for call in calls for target in self.targets(call)}:
            name = self.name(module, key)
            if name and (module in self.own or (is_written and (name := outside_name(name)))):
                yield name

    def edges(self, module: int) -> Iterator[tuple[str, str]]:
        file = Path(self.modules[module]["source_path"]["FileSystem"])
        source = tracer.Source(file.name, self.modules[module]["module_name"], file.read_bytes())
        for graph in self.part("call_graphs", module)["call_graphs"].values():
            for place, expression in graph.items():
                is_written = "Call" in expression and ("|" not in place or "decorated" in place)
                callees = list(self.callees(expression, is_written))
                caller = callees and scope_at(source.module, place).name
                yield from ((str(caller), callee) for callee in callees)


def outside_name(name: str) -> str | None:
    module, _, rest = name.partition(".")
    owner, _, member = rest.rpartition(".")
    is_constructor = member in ("__init__", "__new__") and owner
    if module != "builtins":
        name = f"{PLATFORM_MODULES.get(module, module)}.{rest}"
        return name.rpartition(".")[0] if is_constructor else name
    if owner in ("object", "property", "staticmethod", "classmethod"):
        return None
    if is_constructor:
        return f"<builtin>.{owner}"
    return f"{SPELLINGS[owner]}.{member}" if owner in SPELLINGS else f"<builtin>.{rest}"


def scope_at(scope: tracer.Scope, place: str) -> tracer.Scope:
    """Pyrefly gives a lambda's calls to the function around it, and a decorator's to what it decorates."""
    line, column = map(int, place.partition("-")[0].split(":"))
    for child in scope.children:
        body: list[Any] = tracer.body_of(child.node)
        first = [*getattr(body[0], "decorator_list", []), body[0]][0]
        if tracer.span_of(first)[:2] <= (line, column - 1) < tracer.span_of(body[-1])[2:]:
            return scope_at(child, place)
    return scope


def main() -> None:
    pyrefly, root, out, *files = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        # An empty configuration, in place of the project's own.
        configuration, folder = Path(scratch, "pyrefly.toml"), Path(scratch, "report")
        configuration.touch()
        paths = [f"--search-path={path}" for path in (Path(root, "src"), Path(root)) if path.is_dir()]
        command = [pyrefly, "check", *files, *paths, *FLAGS, f"--config={configuration}", f"--report-pysa={folder}"]
        subprocess.run(command, cwd=root, check=False)  # it fails for type errors too
        report = Report(folder)
        graph: dict[str, set[str]] = defaultdict(set)
        for caller, callee in (edge for module in report.own for edge in report.edges(module)):
            graph[caller].add(callee)
    Path(out).write_text(json.dumps({caller: sorted(graph[caller]) for caller in sorted(graph)}), encoding="utf-8")


if __name__ == "__main__":
    main()
