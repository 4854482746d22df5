"""Callscope's own programs: building them, and running the command."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from .process import Command, Cost, measure, prepare

ALGORITHMS = ["cha", "pycg", "andersen", "nocfg", "jarvis", "fusion"]
SUMMARY = re.compile(r"^\w+ \(.*\): \d+ nodes?, (\d+) edges?,", re.MULTILINE)


@cache
def build(package: str, example: str | None = None) -> Path:
    """The path of a release build."""
    cargo = ["cargo", "build", "--release", "--locked", "--message-format", "json-render-diagnostics"]
    messages = prepare([*cargo, "--package", package, *(["--example", example] if example else [])]).splitlines()
    return Path([path for line in messages if (path := json.loads(line).get("executable"))][-1])


def analyse(
    command: Path, folder: Path, algorithm: str, limit: float, flags: Command = (), env: Mapping[str, str] | None = None
) -> Cost:
    """One run with default settings, and its default output written to a file."""
    words: Command = [command, "analyze", folder, "--package", folder, "--algorithm", algorithm, *flags]
    return with_summary(measure(words, limit, env=env))


def with_summary(cost: Cost) -> Cost:
    """Reads the last lines of the text format."""
    if cost.failure:
        return cost
    summary = SUMMARY.search(cost.tail)
    if not summary:
        return replace(cost, failure="printed no graph")
    return replace(cost, edges=int(summary[1]), failure="cut short" if "\nIncomplete: " in cost.tail else "")
