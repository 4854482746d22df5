"""The built site in Chromium. tests/browser/measure.js takes the figures."""

from __future__ import annotations

import json

from . import inputs
from .process import REPOSITORY, prepare
from .tables import MISSED, at_most, table

KEYSTROKE_MILLISECONDS, TASK_MILLISECONDS = 100, 50
FIRST_GRAPH_SECONDS = 5
FIRST_LOAD_MEGABYTES = 1.5


def measure_page() -> str:
    result = json.loads(prepare(["node", REPOSITORY / "tests" / "browser" / "measure.js", inputs.django_wheel()]))
    typing, drop = result["typing"], result["drop"]
    failed = f"{drop['failed']} failed {MISSED}"
    rows = [
        ["first load, with gzip", at_most(result["firstLoad"]["bytes"] / 1e6, FIRST_LOAD_MEGABYTES, " MB", 2)],
        ["keystroke to all panes drawn, median", at_most(typing["median"], KEYSTROKE_MILLISECONDS, " ms", 0)],
        ["keystroke to all panes drawn, slowest", f"{typing['slowest']} ms"],
        ["longest main-thread task while typing", at_most(typing["longestTask"], TASK_MILLISECONDS, " ms", 0)],
        ["the comparator, on the bundled suite", f"{result['comparator'] / 1000:.1f} s"],
        ["Django's wheel, to the first graph", at_most(drop["firstGraph"] / 1000, FIRST_GRAPH_SECONDS, " s")],
        ["Django's wheel, to all graphs", failed if drop["failed"] else f"{drop['allGraphs'] / 1000:.1f} s"],
        ["longest main-thread task meanwhile", f"{drop['longestTask']} ms"],
    ]
    drawn = f"{typing['panes']} panes of {typing['boxes']} boxes and {typing['arrows']} arrows"
    about = f"In {result['browser']}, the typed program has {typing['lines']} lines, and gives {drawn}."
    return f"{about}\n\n{table(['', 'measured'], rows)}"
