#!/usr/bin/env python3
"""Score `callscope --lib auto` on real applications, against the library functions that ran under their tests.

scripts/applications.py                     download and record what is not recorded yet, then score all
scripts/applications.py flaskr --verbose    score one, and list the functions that are missing
scripts/applications.py --record mkdocs     first record it again
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from macro_suite import Package, SuiteError, download, execute, unpack, write_json
from record_case import REPOSITORY, TRACER

sys.path.insert(0, str(TRACER.parent))
import tracer  # noqa: E402 - it is one file inside the core crate, not an installed module

MANIFEST = Path(__file__).with_name("applications.json")
ADDED_TESTS = Path(__file__).with_name("applications_tests")
PIP = "pip==25.2"
RECORDER = Path(__file__).with_name("applications_recorder.py")


@dataclass
class Application:
    """An entry of applications.json, whose fields docs/accuracy.md describes."""

    name: str
    requirements: list[str]
    tools: list[str]
    tests: list[str]
    run: list[str]
    release: dict[str, Any] | None = None
    make: list[str] = field(default_factory=list)
    added: dict[str, str] = field(default_factory=dict)


def python_in(home: Path) -> Path:
    return home / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python"


def install(application: Application, home: Path, python: str) -> None:
    """pip and the tests' tools go in a folder of their own, so that they can be counted apart."""
    execute("making a virtual environment", [python, "-m", "venv", "--without-pip", home / "venv"])
    pip: list[str | Path] = [sys.executable, "-m", "pip", "--python", python_in(home), "install", "-q", "--no-compile"]
    execute("installing its libraries", [*pip, *application.requirements])
    execute("installing what the tests need", [*pip, "--target", home / "tools", PIP, *application.tools])
    if application.release:
        package = Package(**application.release, about="", tests="", run=[])
        unpack(package, download(package, home.parent / ".downloads"), home / "app")
    else:
        (home / "app").mkdir()
        execute("making it", [python_in(home).with_name(application.make[0]), *application.make[1:], home / "app"])
    for placed, test in application.added.items():
        shutil.copyfile(ADDED_TESTS / test, home / "app" / placed)


def functions_in(folder: Path, files: Iterable[Path]) -> dict[tuple[str, int, str], str]:
    """The name of each `def` in these files of an import folder, by what its code object says."""
    names = {}
    for file in files:
        relative = file.relative_to(folder)
        if not all(part.isidentifier() for part in relative.parent.parts):
            continue
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                source = tracer.Source(str(file), tracer.dotted_name(relative), file.read_bytes())
        except (SyntaxError, ValueError):
            continue  # a template, or another version of Python
        for scope in source.scopes:
            if scope.kind == "function" and scope.code_name != "<lambda>":
                names[str(file), scope.first_line, scope.code_name] = scope.name
    return names


def record(application: Application, home: Path, python: str) -> None:
    if home.exists() and not (home / "venv").is_dir():
        raise SuiteError(f"{home} exists and is not one of these applications; move it, or choose another --out")
    shutil.rmtree(home, ignore_errors=True)
    install(application, home, python)
    with tempfile.TemporaryDirectory() as scratch:
        copy, plan, output = (Path(scratch, name).resolve() for name in ("app", "plan.json", "ran.json"))
        shutil.copytree(home / "app", copy)
        tools = str(home / "tools")
        write_json(plan, {"tests": application.tests, "tools": tools, "run": application.run, "output": str(output)})
        environment = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
        printed = execute("running the tests", [python_in(home), RECORDER, plan], environment, copy)
        ran = {(file, line, name): is_counted for file, line, name, is_counted in json.loads(output.read_bytes())}
        own = functions_in(copy, (copy / file.relative_to(home / "app") for file in (home / "app").rglob("*.py")))
    write_json(home / "own.json", sorted({name for code, name in own.items() if code in ran}))
    (home / "tests.log").write_text(printed, encoding="utf-8")

    where = "import sysconfig; print(sysconfig.get_path('purelib'))"
    packages = Path(execute("finding its libraries", [python_in(home), "-c", where]))
    # An application that is installed, for its metadata, is no library of its own.
    files = (file for file in packages.rglob("*.py") if not (home / "app" / file.relative_to(packages)).exists())
    installed = functions_in(packages, files)
    counted = {name for code, name in installed.items() if ran.get(code)}
    if not counted:
        raise SuiteError(f"no library function ran\n{printed}")
    tools_folder = home / "tools"
    files = (file for file in tools_folder.rglob("*.py") if not (packages / file.relative_to(tools_folder)).exists())
    idle, idle_tools = (
        sorted({*names.values()} - {name for code, name in names.items() if code in ran})
        for names in (installed, functions_in(tools_folder, files))
    )
    write_json(home / "functions.json", {"ran": sorted(counted), "idle": idle, "idle_tools": idle_tools})


@dataclass
class Score:
    """The functions that ran and those that did not, each by what `reach` answers."""

    ran: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    idle: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    idle_tools: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def add(self, other: Score) -> None:
        for own, added in ((self.ran, other.ran), (self.idle, other.idle), (self.idle_tools, other.idle_tools)):
            for verdict, names in added.items():
                own[verdict] += names

    def __str__(self) -> str:
        everything = {key: self.idle[key] + self.idle_tools[key] for key in ("reachable", "open", "ruled out")}
        return (
            f"of those that ran, {share(self.ran, 'reachable')} are in the graph "
            f"and {len(self.ran['ruled out'])} are ruled out; "
            f"of the others, {share(self.idle, 'ruled out')} are ruled out, "
            f"or with pip and the tests' tools, {share(everything, 'ruled out')}"
        )


def share(names: dict[str, list[str]], verdict: str) -> str:
    part, whole = len(names[verdict]), sum(map(len, names.values()))
    return f"{part} of {whole} ({100 * part / whole:.1f}%)"


def score(application: Application, home: Path, command: str) -> Score:
    functions = json.loads((home / "functions.json").read_bytes())
    with tempfile.TemporaryDirectory() as scratch:
        targets = Path(scratch, "targets.txt")
        targets.write_text("\n".join(functions["ran"] + functions["idle"] + functions["idle_tools"]), encoding="utf-8")
        words: list[str | Path] = [command, "reach", home / "app", "--targets", targets, "--format", "json"]
        words += ["--lib", "auto", "--python", python_in(home), "--lib", home / "tools"]
        words += [f"--exclude=/{path}" for path in application.tests]
        done = subprocess.run(words, capture_output=True, check=False)
    if not done.stdout:
        raise SuiteError(f"the analysis failed\n{done.stderr.decode(errors='replace')}")
    result = Score()
    groups = {name: getattr(result, group) for group, names in functions.items() for name in names}
    for answer in json.loads(done.stdout)["answers"]:
        verdict = "reachable" if answer["answer"] == "reachable" else "ruled out" if answer["certain"] else "open"
        groups[answer["to"]][verdict].append(answer["to"])
    return result


def parse_arguments(names: list[str], parser: argparse.ArgumentParser) -> argparse.Namespace:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("names", nargs="*", metavar="APPLICATION", help=f"only these, of {', '.join(names)}")
    parser.add_argument("--record", action="store_true", help="install and record again")
    parser.add_argument("--no-score", action="store_true", help="stop after recording")
    parser.add_argument("--python", default=sys.executable, help="the Python, 3.12 or later, that runs the tests")
    parser.add_argument("--callscope", default=str(REPOSITORY / "target" / "release" / "callscope"), help="the command")
    parser.add_argument("--out", type=Path, default=REPOSITORY / "target" / "applications", help="where they are kept")
    parser.add_argument("-v", "--verbose", action="store_true", help="list the functions that ran and are missing")
    options = parser.parse_args()
    for name in {*options.names} - {*names}:
        parser.error(f"there is no application {name}; choose from {', '.join(names)}")
    if not shutil.which(options.python):
        parser.error(f"there is no Python at {options.python}")
    if not options.no_score and not shutil.which(options.callscope):
        parser.error(f"there is no command at {options.callscope}; build it with `cargo build --release`")
    return options


def main() -> int:
    applications = {entry["name"]: Application(**entry) for entry in json.loads(MANIFEST.read_bytes())}
    options = parse_arguments(list(applications), argparse.ArgumentParser(description=__doc__))
    failed, total = False, Score()
    for name in options.names or applications:
        home = options.out.resolve() / name
        try:
            if options.record or not (home / "functions.json").exists():
                record(applications[name], home, options.python)
            if not options.no_score:
                result = score(applications[name], home, options.callscope)
                total.add(result)
                print(f"{name}: {result}", flush=True)
                for label, verdict in (("missing", "open"), ("ruled out", "ruled out")) if options.verbose else ():
                    print("".join(f"  {label}: {function}\n" for function in result.ran[verdict]), end="")
        except (SuiteError, OSError) as error:
            print(f"{name}: error: {error}", file=sys.stderr)
            failed = True
    if total.ran and len(options.names) != 1:
        print(f"together: {total}")
    return 2 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
