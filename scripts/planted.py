#!/usr/bin/env python3
"""Plant twenty dead functions in each real application, and see what `callscope unused` and vulture list.

scripts/planted.py                     all the applications of scripts/applications.py, recorded on first use
scripts/planted.py flaskr --verbose    one, with the names that are wrong or missed
"""

from __future__ import annotations

import argparse
import ast
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from applications import MANIFEST, Application, functions_in, parse_arguments, python_in, record
from macro_suite import SuiteError, execute

VULTURE = "vulture==2.14"

# Each goes at the end of a module. {first} is the module that has the one before.
IN_MODULES = [
    "def export_ledger(rows):\n    return list(rows)\n",
    "def _trim_ledger(rows):\n    return rows[:10]\n",
    "def walk_ledger(rows):\n    return rows and walk_ledger(rows[1:])\n",
    "def ping_ledger(n):\n    return n and pong_ledger(n - 1)\n\n\ndef pong_ledger(n):\n    return ping_ledger(n)\n",
    "def close_ledger(rows):\n    return _sum_ledger(rows)\n\n\ndef _sum_ledger(rows):\n"
    "    return sum(map(_round_ledger, rows))\n\n\ndef _round_ledger(row):\n    return round(row)\n",
    "def seal_ledger(rows):\n    return stamp_ledger(rows)\n\n\ndef stamp_ledger(rows):\n    return tuple(rows)\n",
    "async def audit_ledger(rows):\n    from {first} import seal_ledger\n\n    return seal_ledger(rows)\n",
    "def sort_ledger(rows):\n    def ledger_key(row):\n        return -row\n\n"
    "    return sorted(rows, key=ledger_key)\n",
    "class OldLedger:\n    def __init__(self):\n        self.entries = blank_ledger()\n\n    def reopen_ledger(self):\n"
    "        return self.entries\n\n\ndef blank_ledger():\n    return []\n",
]
# Each goes at the end of a class.
IN_CLASSES = [
    "def print_ledger(self):\n    return self._format_ledger()\n\ndef _format_ledger(self):\n    return repr(self)\n",
    "def _check_ledger(self):\n    return True\n",
    "@staticmethod\ndef empty_ledger():\n    return ()\n",
]
PLANTED = 20


def plant(app: Path, tests: list[str], seed: int) -> None:
    """The places are drawn by lot. An application without classes gets those functions at the top level."""
    lots = random.Random(seed)
    files = [
        file for file in sorted(app.rglob("*.py")) if not file.relative_to(app).as_posix().startswith(tuple(tests))
    ]
    files = [file for file in files if all(map(str.isidentifier, file.relative_to(app).with_suffix("").parts))]

    def classes(file: Path) -> list[ast.ClassDef]:
        return [node for node in ast.parse(file.read_bytes()).body if isinstance(node, ast.ClassDef)]

    def append(file: Path, code: str) -> None:
        file.write_text(f"{file.read_text('utf-8')}\n\n{code}", "utf-8")

    with_classes = [file for file in files if classes(file)]
    for code in IN_CLASSES:
        if not with_classes:
            append(
                lots.choice(files), code.replace("self._", "_").replace("(self)", "()").replace("@staticmethod\n", "")
            )
            continue
        file = lots.choice(with_classes)
        owner, lines = lots.choice(classes(file)), file.read_text("utf-8").split("\n")
        lines.insert(owner.end_lineno or 0, re.sub(r"(?m)^(?=.)", " " * owner.body[0].col_offset, f"\n{code}"))
        file.write_text("\n".join(lines), "utf-8")
    first = ""
    for code in IN_MODULES:
        append(file := lots.choice(files), code.format(first=first))
        first = ".".join(file.relative_to(app).with_suffix("").parts).removesuffix(".__init__")


@dataclass
class Findings:
    listed: set[str]
    planted: set[str]
    ran: set[str]

    def counts(self) -> tuple[int, int, int]:
        """Of what is listed: the planted, what ran, and the others."""
        found, wrong = len(self.listed & self.planted), len(self.listed & self.ran)
        return found, wrong, len(self.listed) - found - wrong

    def __str__(self) -> str:
        found, wrong, others = self.counts()
        return f"{found} of {len(self.planted)} planted, {wrong} that ran, {others} others"


def install_vulture(out: Path, python: str) -> Path:
    peer = out / ".vulture"
    vulture = python_in(peer).with_name("vulture")
    if not shutil.which(vulture):
        execute("making a virtual environment", [python, "-m", "venv", peer / "venv"])
        execute("installing vulture", [python_in(peer), "-m", "pip", "install", "-q", VULTURE])
    return vulture


def judge(application: Application, home: Path, command: str, vulture: Path, seed: int) -> dict[str, Findings]:
    with tempfile.TemporaryDirectory() as scratch:
        app = Path(shutil.copytree(home / "app", Path(scratch, "app"))).resolve()
        before = set(functions_in(app, app.rglob("*.py")).values())
        plant(app, application.tests, seed)
        functions = functions_in(app, app.rglob("*.py"))
        planted = set(functions.values()) - before
        if len(planted) != PLANTED:
            raise SuiteError(f"{len(planted)} functions were planted")

        def ours(*flags: str | Path) -> set[str]:
            words = [command, "unused", app, "--as", "application", "--format", "json", *flags]
            done = subprocess.run(words, capture_output=True, check=False)
            if not done.stdout:
                raise SuiteError(f"the analysis failed\n{done.stderr.decode(errors='replace')}")
            return {item["name"] for item in json.loads(done.stdout)["unused"]}

        printed = subprocess.run([vulture, "."], cwd=app, capture_output=True, text=True, check=False).stdout
        places = re.findall(r"(?m)^(.+):(\d+): unused (?:function|method|property) '(\w+)'", printed)
        lists = {
            "unused --lib": ours("--lib", "auto", "--python", python_in(home), "--lib", home / "tools"),
            "unused": ours(),
            "vulture": {functions.get((str(app / file), int(line), name), name) for file, line, name in places},
        }
    ran = set(json.loads((home / "own.json").read_bytes()))
    return {tool: Findings(listed, planted, ran) for tool, listed in lists.items()}


def main() -> int:
    applications = {entry["name"]: Application(**entry) for entry in json.loads(MANIFEST.read_bytes())}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=16, help="draws the places")
    options = parse_arguments(list(applications), parser)
    try:
        vulture = install_vulture(options.out.resolve(), options.python)
        for name in options.names or applications:
            home = options.out.resolve() / name
            if options.record or not (home / "own.json").exists():
                record(applications[name], home, options.python)
            if options.no_score:
                continue
            for tool, findings in judge(applications[name], home, options.callscope, vulture, options.seed).items():
                print(f"{name}, {tool}: {findings}", flush=True)
                faults = {"ran": findings.listed & findings.ran, "missed": findings.planted - findings.listed}
                for label, names in faults.items() if options.verbose and tool != "vulture" else ():
                    print("".join(f"  {label}: {function}\n" for function in sorted(names)), end="")
    except (SuiteError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
