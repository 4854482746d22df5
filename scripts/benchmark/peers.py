"""Other tools, on Django."""

from __future__ import annotations

import json
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from . import inputs
from .process import Command, Cost, measure

PYREFLY = "Pyrefly"
LIMIT_SECONDS = 75


def run_slow_ones(django: Path) -> dict[str, Cost]:
    tools = inputs.peers()
    files = [file.relative_to(django) for file in inputs.python_files(django / "django")]
    return {
        "JARVIS": like_pycg([tools / "jarviscg", *files, "--package", django, "--precision"], django),
        "PyCG": like_pycg([tools / "python", "-m", "pycg", *files, "--package", django], django),
    }


def like_pycg(command: Command, django: Path) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "graph.json")
        cost = measure([*command, "-o", out], LIMIT_SECONDS, cwd=django)
        if cost.failure or not out.is_file():
            return replace(cost, failure=cost.failure or "wrote no graph")
        return replace(cost, edges=sum(len(set(callees)) for callees in json.loads(out.read_bytes()).values()))


def pyrefly(django: Path) -> Cost:
    """Its call graphs are part of its report for Pysa, which is in a binary format by default."""
    tools = inputs.peers()
    with tempfile.TemporaryDirectory() as scratch:
        # It would skip the original, which is in a build folder.
        root, report = Path(scratch, "root"), Path(scratch, "report")
        shutil.copytree(django / "django", root / "django")
        flags = ["--search-path", ".", "--skip-interpreter-query", "--output-format", "omit-errors"]
        cost = measure([tools / "pyrefly", "check", "django", *flags, "--report-pysa", report], LIMIT_SECONDS, cwd=root)
        # It exits with 1 for type errors, so the report tells whether it finished.
        if any(report.glob("pyrefly.pysa.*")) and any(report.glob("call_graphs/django.*")):
            return replace(cost, failure="")
        return replace(cost, failure=cost.failure or "wrote no graph")
