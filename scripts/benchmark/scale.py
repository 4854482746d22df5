"""How `fusion` and the others fare on real code beside Django: dense packages, and very large ones."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from . import inputs
from .process import BenchmarkError, Command, Cost, fastest, in_turns, measure
from .programs import analyse
from .tables import at_most, failed, seconds, table

SHARE_OF_DJANGO = 0.5
# For each file of pins: a label, the time for a line over Django's, and megabytes.
LARGE = {"sympy": ("sympy", 2, 1000), "largest": ("Home Assistant with pandas", 1.3, 1500)}
APPLICATION_SLOWDOWN = 2
LIMIT_SECONDS = 300

# From different parts of pandas, since a record ends where its edge is found.
EDGES = [
    ("pandas.core.frame.DataFrame.merge", "pandas.core.reshape.merge.merge"),
    ("pandas.core.generic.NDFrame.to_csv", "pandas.io.formats.format.DataFrameRenderer.to_csv"),
    ("pandas.core.reshape.concat.concat", "pandas.core.reshape.concat._get_result"),
    ("pandas.io.parsers.readers.TextFileReader.read", "pandas.io.parsers.c_parser_wrapper.CParserWrapper.read"),
    ("pandas.plotting._matplotlib.core.MPLPlot.generate", "pandas.plotting._matplotlib.core.LinePlot._make_plot"),
]
MISSING_EDGE = ("pandas.core.frame.DataFrame.merge", "pandas.core.frame.DataFrame.to_stata")
EDGE_SLOWDOWN, EDGE_MEMORY, MISSING_SLOWDOWN = 1.3, 1.5, 2.5


def packages(command: Path, on_django: Mapping[str, Cost]) -> str:
    folders, rows = inputs.macro_packages(), []
    for name, django in on_django.items():
        run = partial(analyse, command, algorithm=name, limit=LIMIT_SECONDS)
        costs = in_turns({folder.name: partial(run, folder) for folder in folders}, 3)
        slowest = sorted(costs.items(), key=lambda item: (not item[1].failure, -item[1].cpu))[:2]
        rows.append([f"`{name}`"])
        for package, cost in slowest:
            share = failed(cost) if cost.failure else at_most(cost.cpu / django.cpu, SHARE_OF_DJANGO, "×", 2)
            rows[-1] += [package, share]
    return table(["", "slowest package", "of its time on Django", "the next", "of its time on Django"], rows)


def large(command: Path, django: Cost) -> str:
    rows = []
    for pins, (label, slowdown, megabytes) in LARGE.items():
        folder = inputs.packages(pins)
        lines = inputs.count_lines(folder)
        cost = fastest(partial(analyse, command, folder, "fusion", LIMIT_SECONDS), runs=2, seconds=LIMIT_SECONDS)
        ratio = cost.cpu / lines / (django.cpu / inputs.count_lines(inputs.django()))
        figures = [seconds(cost.cpu), at_most(ratio, slowdown, "×", 2), at_most(cost.megabytes, megabytes, " MB", 0)]
        rows.append([label, f"{lines:,}", *([failed(cost)] if cost.failure else figures)])
    return table(["`fusion` on", "lines", "CPU time", "for a line, over Django", "peak memory"], rows)


def applications(command: Path, python: str, django: Cost) -> str:
    rows = []
    for name, (folder, *flags) in inputs.applications(python).items():
        cost = fastest(partial(analyse, command, Path(folder), "fusion", LIMIT_SECONDS, flags), runs=3, seconds=20)
        figures = [seconds(cost.cpu), at_most(cost.cpu / django.cpu, APPLICATION_SLOWDOWN, "×")]
        rows.append([name, *([failed(cost)] if cost.failure else [*figures, f"{cost.megabytes:.0f} MB"])])
    return table(["`fusion` on", "CPU time", "over Django", "peak memory"], rows)


def explanations(command: Path) -> str:
    folder = inputs.packages("pandas")
    whole = fastest(partial(analyse, command, folder, "fusion", LIMIT_SECONDS), runs=2, seconds=LIMIT_SECONDS)
    rows = [["`analyze`", seconds(whole.cpu), "", f"{whole.megabytes:,.0f} MB"]]
    for edge in [*EDGES, MISSING_EDGE]:
        words: Command = [command, "explain", folder, *edge, "--package", folder]
        cost = measure(words, LIMIT_SECONDS, is_question=edge == MISSING_EDGE)
        if cost.failure:
            raise BenchmarkError(f"explaining {' → '.join(edge)} {cost.failure}")
        label = " → ".join(f"`{'.'.join(name.split('.')[-2:])}`" for name in edge)
        slowdown, memory = cost.cpu / whole.cpu, cost.megabytes / whole.megabytes
        if edge == MISSING_EDGE:
            rows.append(
                [f"{label}, missing", seconds(cost.cpu), at_most(slowdown, MISSING_SLOWDOWN, "×"), f"{memory:.1f}×"]
            )
        else:
            rows.append(
                [label, seconds(cost.cpu), at_most(slowdown, EDGE_SLOWDOWN, "×"), at_most(memory, EDGE_MEMORY, "×")]
            )
    return table(["", "CPU time", "over `analyze`", "peak memory"], rows)
