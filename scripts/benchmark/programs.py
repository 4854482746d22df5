"""Callscope's own programs: building them, and running the command."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from .process import Command, Cost, measure, prepare

ALGORITHMS = ["cha", "pycg", "andersen", "nocfg", "jarvis", "fusion"]
SUMMARY = re.compile(r"^\w+ \(.*\): \d+ nodes?, (\d+) edges?,", re.MULTILINE)
TARGETS = {
    "callscope": ["--package", "callscope", "--bin", "callscope"],
    "parse_only": ["--package", "callscope-ir", "--example", "parse_only"],
    "edit_speed": ["--package", "callscope-core", "--example", "edit_speed"],
}


def build(names: list[str]) -> dict[str, Path]:
    """The paths of release builds. They are made in one go, so that they share their dependencies."""
    if not names:
        return {}
    cargo = ["cargo", "build", "--release", "--locked", "--message-format", "json-render-diagnostics"]
    messages = map(json.loads, prepare([*cargo, *(flag for name in names for flag in TARGETS[name])]).splitlines())
    return {message["target"]["name"]: Path(message["executable"]) for message in messages if message.get("executable")}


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
