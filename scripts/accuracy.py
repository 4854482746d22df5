#!/usr/bin/env python3
"""Measure every figure of docs/accuracy.md, and rewrite them there.

It downloads the suites, the other tools and five applications, whose tests it runs once. The command is $CALLSCOPE, or
else a release build, which cargo makes.
"""

from __future__ import annotations

import argparse
import functools
import json
import sys
from collections.abc import Iterator
from pathlib import Path

import applications
import fixes
import planted
import tools
from benchmark.process import REPOSITORY
from benchmark.tables import table
from figures import (
    Run,
    case_of,
    jarvis_artifact,
    jarvis_categories,
    laid_out,
    parser_for,
    pycg_suite,
    ratios,
    rewrite,
)

SMALL = ("bundled", "PyCG's", "JARVIS's")
PACKAGES = ("macro", "held out")
SWITCHES = ("flow", "context", "annotations", "guesses")
SEEDS = (16, 1, 2, 3)
WRONG = ("falsePositives", "falseNegatives")


@functools.cache
def suite(name: str) -> tuple[str | Path, ...]:
    """The arguments of `bench` for it."""
    if name in PACKAGES:
        return (laid_out("macro-suite") if name == "macro" else laid_out("macro-suite-held-out", "--held-out"),)
    if name == "JARVIS's":
        added = (category for category in jarvis_categories() if category.startswith(("new_", "context_")))
        return jarvis_artifact(), f"--only={','.join(added)}"
    return (pycg_suite(),) if name == "PyCG's" else ()


@functools.cache
def columns(name: str) -> dict[tuple[str, str], Run]:
    """Every algorithm under both profiles, then the other tools. `fusion` has no paper, so only `full` counts."""
    runs = tools.bench(*suite(name), "--both-profiles", *tools.options())["algorithms"]
    by_name = {(run["algorithm"], run.get("language", "the tool")): run for run in runs}
    return {key: run for key, run in by_name.items() if key != ("fusion", "published")}


def labels(key: tuple[str, str]) -> list[str]:
    return [key[0] if key[1] == "the tool" else f"`{key[0]}`", key[1]]


def with_exact(run: Run) -> str:
    return f"{ratios(run['totals'])} ({run['totals']['exact']})"


def failures(run: Run) -> str:
    totals = run["totals"]
    kinds = {"cut short": "unfinished", "crashed": "crashed", "timed out": "timedOut", "no graph": "noOutput"}
    return "".join(f", {totals[key]} {words}" for words, key in kinds.items() if totals[key])


def heading(name: str) -> str:
    return f"{name}, {next(iter(columns(name).values()))['totals']['cases']} cases"


def small() -> str:
    def cell(run: Run) -> str:
        return with_exact(run) + failures(run)

    rows = [[*labels(key), *(cell(columns(name)[key]) for name in SMALL)] for key in columns("bundled")]
    return table(["algorithm", "language", *map(heading, SMALL)], rows)


def packages() -> str:
    def cells(run: Run) -> list[str]:
        intervals = (run[f"{ratio}Interval"]["written"] for ratio in ("precision", "recall"))
        return [ratios(run["totals"]) + failures(run), " / ".join(intervals)]

    rows = [[*labels(k), *(c for name in PACKAGES for c in cells(columns(name)[k]))] for k in columns("macro")]
    return table(["algorithm", "language", *(h for name in PACKAGES for h in (heading(name), "intervals"))], rows)


def each_package() -> str:
    ours = [("fusion", "full"), ("pycg", "published"), ("jarvis", "published")]
    theirs = [(tool, "the tool") for tool in (tools.PYREFLY, tools.PYCG, tools.JARVIS)]
    keys = [key for pair in zip(ours, theirs) for key in pair]
    rows = [
        [case["name"], name, *(ratios(case_of(columns(name)[key], case["name"])) for key in keys)]
        for name in PACKAGES
        for case in columns(name)[keys[0]]["cases"]
    ]
    return table(["package", "suite", *(labels(key)[0] for key in keys)], rows)


def kinds() -> str:
    def cell(tally: Run) -> str:
        return " / ".join(share(tally["truePositives"], tally["truePositives"] + tally[wrong]) for wrong in WRONG)

    runs = [columns(name)["fusion", "full"] for name in PACKAGES]
    rows = [
        [title.format(part), *(cell(run[split][part]) if part in run[split] else "" for run in runs)]
        for split, title in (("kinds", "{}"), ("bases", "basis `{}`"))
        for part in runs[0][split]
    ]
    return table(["edges", *PACKAGES], rows)


def share(part: int, whole: int) -> str:
    """In percent, rounded as the command does."""
    return f"{(2000 * part + whole) // (2 * whole) / 10:.1f}" if whole else "n/a"


def ideas() -> str:
    def row(title: str, *options: str) -> list[str]:
        runs = [tools.bench(*suite(name), "-afusion", *options)["algorithms"][0] for name in ("bundled", *PACKAGES)]
        return [title, with_exact(runs[0]), *(ratios(run["totals"]) for run in runs[1:])]

    rows = [row("the defaults"), *(row(f"`{switch}=off`", f"--set={switch}=off") for switch in SWITCHES)]
    return table(["setting", "bundled", *PACKAGES], [*rows, row("`--basis flow`", "--basis=flow")])


def ladder() -> str:
    variants = (f"andersen:k-{kind}={k}" for kind in ("call", "type", "object") for k in (1, 2))
    rungs = ["cha", "rta", "steensgaard", "andersen", *variants]
    totals = [run["totals"] for run in tools.bench(*suite("macro"), f"-a{','.join(rungs)}")["algorithms"]]
    unit = totals[rungs.index("andersen")]["milliseconds"]
    rows = [
        [f"`{rung}`", ratios(own), f"{own['edges']:,}", f"{own['milliseconds'] / unit:.1f}"]
        for rung, own in zip(rungs, totals)
    ]
    return table(["algorithm", "precision / recall", "edges", "time"], rows)


def fidelity() -> str:
    def same(name: str, ours: str, theirs: str) -> str:
        pairs = list(zip(columns(name)[ours, "published"]["cases"], columns(name)[theirs, "the tool"]["cases"]))
        return f"{sum(all(a[edges] == b[edges] for edges in ('correct', 'extra')) for a, b in pairs)} of {len(pairs)}"

    twins = (("pycg", tools.PYCG), ("jarvis", tools.JARVIS))
    rows = [[f"`{ours}` and {theirs}", *(same(name, ours, theirs) for name in SMALL)] for ours, theirs in twins]
    return table(["the same graph from", *SMALL], rows)


def types(python: str) -> str:
    result = tools.bench("--types", "--both-profiles", "--python", python)
    scores = [
        score for score in result["algorithms"] if (score["algorithm"], score["language"]) != ("fusion", "published")
    ]
    kinds, agreements = ("variables", "parameters", "returns"), ("covered", "matches", "partialMatches", "mismatches")
    rows = [
        [
            *labels((score["algorithm"], score["language"])),
            *(share(score[kind]["exact"], score[kind]["names"]) for kind in ("all", *kinds)),
            *(share(score["all"][count], score["all"]["names"]) for count in agreements),
        ]
        for score in scores
    ]
    counts = ", ".join(f"{scores[0][kind]['names']:,} {kind}" for kind in kinds)
    headings = ["algorithm", "language", "exact", *kinds, "covered", "match", "partial", "mismatch"]
    programs = f"the {result['cases']} bundled cases that run to their end on Python {result['python']}"
    return f"{table(headings, rows)}\n\nThe programs are {programs}. They have {counts}."


def recorded(python: str, home: Path) -> Iterator[tuple[applications.Application, Path]]:
    for entry in json.loads(applications.MANIFEST.read_bytes()):
        application, folder = applications.Application(**entry), home / entry["name"]
        if not (folder / "own.json").exists():
            applications.record(application, folder, python)
        yield application, folder


def reach(python: str, home: Path) -> str:
    def cells(score: applications.Score) -> list[str]:
        ran, idle, of_tools = (sum(map(len, group.values())) for group in (score.ran, score.idle, score.idle_tools))
        out, out_of_tools = len(score.idle["ruled out"]), len(score.idle_tools["ruled out"])
        return [
            *(f"{ran:,}", f"{share(len(score.ran['reachable']), ran)}%", str(len(score.ran["ruled out"]))),
            *(f"{idle:,}", f"{share(out, idle)}%", f"{share(out + out_of_tools, idle + of_tools)}%"),
        ]

    rows, total = [], applications.Score()
    for application, folder in recorded(python, home):
        score = applications.score(application, folder, tools.callscope())
        total.add(score)
        rows.append([application.name, *cells(score)])
    ran, idle = ["ran", "of those, in the graph", "of those, ruled out"], ["did not run", "of those, ruled out"]
    headings = ["application", *ran, *idle, "the same, with pip and the tests' tools"]
    return table(headings, [*rows, ["together", *cells(total)]])


def unused(python: str, home: Path) -> str:
    vulture, rows, found, wrong = planted.install_vulture(home, python), [], 0, 0
    for application, folder in recorded(python, home):
        first, *others = (planted.judge(application, folder, tools.callscope(), vulture, seed) for seed in SEEDS)
        rows.append([application.name, *(", ".join(map(str, findings.counts())) for findings in first.values())])
        found += sum(draw["unused --lib"].counts()[0] for draw in others)
        wrong += sum(draw["unused --lib"].counts()[1] for draw in others)
    whole = planted.PLANTED * len(rows) * len(SEEDS[1:])
    draws = f"In {len(SEEDS[1:])} other draws, `unused --lib auto` lists {found} of the {whole}, and {wrong} that ran."
    return f"{table(['application', '`unused --lib auto`', '`unused` alone', 'vulture'], rows)}\n\n{draws}"


def security() -> str:
    rows = []
    for pair in json.loads(fixes.PAIRS.read_bytes()):
        is_right = fixes.judge(pair, tools.callscope(), REPOSITORY / "target" / "fixes")
        function = f"`{pair['function']}`"
        releases = f"{pair['installed']}, {pair['fixed']}"
        rows.append([pair["package"], releases, pair["advisory"], function, "right" if is_right else "**wrong**"])
    return table(["package", "releases", "advisory", "the function", "both answers"], rows)


def main() -> int:
    options: argparse.Namespace
    parts = {
        "small": small,
        "packages": packages,
        "each-package": each_package,
        "kinds": kinds,
        "fidelity": fidelity,
        "ideas": ideas,
        "ladder": ladder,
        "types": lambda: types(options.python),
        "applications": lambda: reach(options.python, options.applications.resolve()),
        "unused": lambda: unused(options.python, options.applications.resolve()),
        "security": security,
    }
    parser = parser_for(__doc__, list(parts))
    parser.add_argument("--python", default=sys.executable, help="the Python, 3.12 or later, that runs programs")
    home = REPOSITORY / "target" / "applications"
    parser.add_argument("--applications", type=Path, default=home, help="where the applications are kept")
    options = parser.parse_args()
    return rewrite("accuracy.md", parts, options.parts)


if __name__ == "__main__":
    sys.exit(main())
