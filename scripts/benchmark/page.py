"""The built site in Chromium. tests/browser/measure.js takes the figures."""

from __future__ import annotations

import json

from . import inputs, machine
from .process import REPOSITORY, prepare
from .tables import MISSED, at_most, table

KEYSTROKE_MILLISECONDS, TASK_MILLISECONDS = 100, 50
FIRST_GRAPH_SECONDS, BIG_TASK_MILLISECONDS = 5, 200
FIRST_LOAD_MEGABYTES = 2


def typing_rows(label: str, figures: dict[str, int]) -> list[list[str]]:
    return [
        [f"{label}: median", at_most(figures["median"], KEYSTROKE_MILLISECONDS, " ms", 0)],
        [f"{label}: slowest", f"{figures['slowest']} ms"],
        [f"{label}: longest task", at_most(figures["longestTask"], TASK_MILLISECONDS, " ms", 0)],
    ]


def measure_page() -> str:
    result = json.loads(prepare(["node", REPOSITORY / "tests" / "browser" / "measure.js", inputs.django_wheel()]))
    typing, drop = result["renaming"], result["drop"]
    failed = f"{drop['failed']} failed {MISSED}"
    rows = [
        ["first load, with gzip", at_most(result["firstLoad"]["bytes"] / 1e6, FIRST_LOAD_MEGABYTES, " MB", 2)],
        *typing_rows("a key that changes a name", typing),
        *typing_rows("a key that adds or removes a call", result["reshaping"]),
        ["the comparator, on the bundled suite", f"{result['comparator'] / 1000:.1f} s"],
        ["Django's wheel, to the first graph", at_most(drop["firstGraph"] / 1000, FIRST_GRAPH_SECONDS, " s")],
        ["Django's wheel, to all graphs", failed if drop["failed"] else f"{drop['allGraphs'] / 1000:.1f} s"],
        ["longest main-thread task meanwhile", at_most(drop["longestTask"], BIG_TASK_MILLISECONDS, " ms", 0)],
    ]
    drawn = f"one graph of {typing['boxes']} boxes, {typing['arrows']} arrows and {typing['strips']} strips"
    where = f"{result['browser']} on {machine.processor()}"
    about = f"In {where}, the typed program has {typing['lines']} lines, and gives {drawn}."
    return f"{about}\n\n{table(['', 'measured'], rows)}"
