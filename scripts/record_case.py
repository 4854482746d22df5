#!/usr/bin/env python3
"""Add a case to the benchmark suite, or record cases again, by running them.

scripts/record_case.py benchmark-suite/lists/queue --from queue.py --about "One line."
scripts/record_case.py benchmark-suite/lists/queue
scripts/record_case.py benchmark-suite --check
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parent.parent
TRACER = REPOSITORY / "crate" / "core" / "python" / "tracer.py"
SUITE = REPOSITORY / "benchmark-suite"
TIME_LIMIT_SECONDS = 60

Graph = dict[str, list[str]]


class CaseError(Exception):
    """A case cannot be recorded."""


def find_cases(folder: Path) -> list[Path]:
    """The outermost folders with a main.py."""
    if (folder / "main.py").is_file():
        return [folder]
    children = sorted(child for child in folder.iterdir() if child.is_dir())
    return [case for child in children for case in find_cases(child)]


def run_case(case: Path, python: str) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "run.json")
        command = [python, TRACER, case.resolve(), "--package", case.resolve(), "-o", output]
        try:
            done = subprocess.run(
                [str(word) for word in (*command, "--lib", SUITE / "stubs")],
                cwd=scratch,
                env={**os.environ, "PYTHONIOENCODING": "utf-8"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=TIME_LIMIT_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise CaseError(f"it ran for more than {TIME_LIMIT_SECONDS} s") from None
        run: dict[str, Any] = json.loads(output.read_bytes()) if output.exists() else {}
    if not run or run["partial"]:
        causes = [done.stderr.decode(errors="replace").strip(), *run.get("warnings", [])]
        raise CaseError("it did not run to its end\n" + "\n".join(causes))
    return run


def calls_never_run(run: dict[str, Any]) -> list[str]:
    """A call that never ran would be an edge that the truth lacks."""
    return [f"{file['path']}:{call['line']}" for file in run["files"] for call in file["calls"] if not call["ran"]]


def truth_files(run: dict[str, Any]) -> dict[str, Graph]:
    """The contents of callgraph.json, where every node is a key, and of optional.json."""
    scopes = [scope for file in run["files"] for scope in file["scopes"]]
    graph: Graph = {scope["name"]: [] for scope in scopes if scope["kind"] != "class"}
    optional: Graph = {}
    for edge in run["edges"]:
        (optional if edge["optional"] else graph).setdefault(edge["caller"], []).append(edge["callee"])
        graph.setdefault(edge["callee"], [])
    return {"callgraph.json": graph, "optional.json": optional}


def stored_files(case: Path) -> dict[str, Graph]:
    paths = (case / "callgraph.json", case / "optional.json")
    return {path.name: json.loads(path.read_bytes()) if path.exists() else {} for path in paths}


def differences(stored: dict[str, Graph], recorded: dict[str, Graph]) -> list[str]:
    def facts(files: dict[str, Graph]) -> set[str]:
        edges = {
            f"{name}: {caller} -> {callee}"
            for name, graph in files.items()
            for caller, callees in graph.items()
            for callee in callees
        }
        return edges | {f"callgraph.json: {node}" for node in files["callgraph.json"]}

    old, new = facts(stored), facts(recorded)
    return [f"- {fact}" for fact in sorted(old - new)] + [f"+ {fact}" for fact in sorted(new - old)]


def write_graph(path: Path, graph: Graph) -> None:
    if not graph:
        path.unlink(missing_ok=True)
        return
    text = json.dumps(graph, indent=2, sort_keys=True, ensure_ascii=False)
    path.write_bytes(text.encode() + b"\n")


def record(case: Path, python: str, check: bool) -> list[str]:
    """Run a case, store its truth unless only checking, and return what differs."""
    run = run_case(case, python)
    never_run = calls_never_run(run)
    if never_run:
        print(f"{case}: warning: calls that never ran: {', '.join(never_run)}", file=sys.stderr)
    recorded = truth_files(run)
    try:
        changes = differences(stored_files(case), recorded)
    except ValueError as error:
        changes = [f"the stored truth is not JSON: {error}"]
    if not check:
        for name, graph in recorded.items():
            write_graph(case / name, graph)
    return changes


def create(case: Path, program: Path) -> None:
    if case.exists():
        raise CaseError(f"{case} exists already; leave out --from to record it again")
    if program.is_file():
        case.mkdir(parents=True)
        shutil.copyfile(program, case / "main.py")
    elif (program / "main.py").is_file():
        shutil.copytree(program, case, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        raise CaseError(f"{program} is neither a script nor a folder with main.py")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="a case, a category or the whole suite")
    parser.add_argument("--from", dest="program", type=Path, help="copy this script or folder in")
    parser.add_argument("--about", help="the one line of the case's README.md")
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 on a change")
    parser.add_argument("--python", default=sys.executable, help="the Python that runs the cases")
    options = parser.parse_args()
    if options.program and not options.about:
        parser.error("--from needs --about, to say what the case shows")
    if options.check and options.about:
        parser.error("--check writes nothing, so it cannot take --from or --about")
    if not shutil.which(options.python):
        parser.error(f"there is no Python at {options.python}")
    options.python = os.path.abspath(shutil.which(options.python) or "")
    return options


def main() -> int:
    options = parse_arguments()
    try:
        if options.program:
            create(options.folder, options.program)
        cases = find_cases(options.folder) if options.folder.is_dir() else []
        if not cases or (options.about and cases != [options.folder]):
            raise CaseError(f"{options.folder} has no main.py")
    except CaseError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    if options.about:
        (options.folder / "README.md").write_bytes(" ".join(options.about.split()).encode() + b"\n")
    changed = failed = 0
    for case in cases:
        try:
            changes = record(case, options.python, options.check)
        except CaseError as error:
            print(f"{case}: error: {error}", file=sys.stderr)
            failed += 1
            continue
        if changes:
            print(case, *changes, sep="\n  ")
            changed += 1
    print(f"{len(cases)} run, {changed} changed, {failed} failed")
    return 2 if failed else int(options.check and changed > 0)


if __name__ == "__main__":
    sys.exit(main())
