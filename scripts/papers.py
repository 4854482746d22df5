#!/usr/bin/env python3
"""Repeat the papers' experiments, as far as PyPI has their subjects, and rewrite the tables of docs/papers.md.

PyCG's truths for real projects are only in its authors' repository, vitsalis/pycg-evaluation. Without --pycg-artifact,
that table stays as it is. The command is $CALLSCOPE, or else a release build, which cargo makes.
"""

from __future__ import annotations

import argparse
import functools
import json
import shutil
import sys
import tempfile
from pathlib import Path

import tools
from benchmark import inputs
from benchmark.process import REPOSITORY, BenchmarkError, prepare
from benchmark.tables import table
from figures import (
    CACHE,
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

# As the papers print them: precision / recall.
PYCG_TABLE_IV = {
    "asciinema": "100 / 68.0",
    "autojump": "99.5 / 68.2",
    "fabric": "98.3 / 61.9",
    "face_classification": "99.5 / 89.7",
    "Sublist3r": "98.8 / 61.6",
}
JARVIS_TABLE_V = {  # E.A., A.A. and A.W.
    "bpytop": ("99 / 92", "100 / 93", "27 / 66"),
    "sqlparse": ("99 / 64", "100 / 35", "42 / 64"),
    "TextRank4ZH": ("100 / 95", "100 / 90", "29 / 34"),
    "furl": ("100 / 63", "100 / 31", "49 / 61"),
    "rich-cli": ("100 / 95", "100 / 94", "19 / 65"),
    "sshtunnel": ("100 / 85", "100 / 56", "34 / 68"),
}
JARVIS_AVERAGES = ("99 / 82", "100 / 66", "35 / 60")
POTO_TABLES = {  # functions in all, in PoToCG and in PyCG's graph; PoToCG's true and false edges
    "cerberus": ("200", "91", "161", "339, 1"),
    "pygal": ("354", "218", "816", "599, 0"),
}
# The releases that are nearest to what was labelled. Sublist3r has only a wheel.
PYCG_SUBJECTS = {"asciinema": "2.1.0", "fabric": "2.0.5", "Sublist3r": "1.0"}


def counts(title: str, run: Run) -> list[str]:
    totals = run["totals"]
    shares = [f"{totals[kind]}/{totals['cases']}" for kind in ("complete", "sound")]
    return [title, *shares, *(str(totals[edges]) for edges in ("truePositives", "falsePositives", "falseNegatives"))]


def pycg_micro() -> str:
    ours, theirs = tools.bench(pycg_suite(), "--keep-errata", "-apycg", *tools.options(tools.PYCG))["algorithms"]
    rows = [["the paper", "111/112", "103/112"], counts("`pycg`", ours)[:3], counts(tools.PYCG, theirs)[:3]]
    return table(["", "complete", "sound"], rows)


def pycg_macro(artifact: Path) -> str:
    truths = next((folder for folder in (artifact, *artifact.rglob("*")) if folder.name == "ground-truth-cgs"), None)
    if truths is None:
        raise BenchmarkError(f"{artifact} has no folder ground-truth-cgs")
    suite = CACHE / "pycg-macro"
    shutil.rmtree(suite, ignore_errors=True)
    (suite / truths.name).mkdir(parents=True)
    for name, version in PYCG_SUBJECTS.items():
        shutil.copy(truths / f"{name}.json", suite / truths.name)
        with tempfile.TemporaryDirectory() as scratch:
            kind = "--only-binary=:all:" if name == "Sublist3r" else f"--no-binary={name}"
            prepare(
                [sys.executable, "-m", "pip", "download", "-q", "--no-deps", kind, "-d", scratch, f"{name}=={version}"]
            )
            (archive,) = Path(scratch).iterdir()
            shutil.unpack_archive(archive, suite / "projects" / name, "zip" if archive.suffix == ".whl" else None)
    runs = tools.bench(suite, "-apycg", *tools.options(tools.PYCG))["algorithms"]
    rows = [
        [name, printed, *(ratios(case_of(run, name)) if name in PYCG_SUBJECTS else "not on PyPI" for run in runs)]
        for name, printed in PYCG_TABLE_IV.items()
    ]
    return table(["project", "the paper", "`pycg`", tools.PYCG], rows)


def jarvis_micro() -> str:
    options = ["--keep-errata", f"--only={','.join(jarvis_categories())}", *tools.options(tools.JARVIS, tools.PYCG)]
    jarvis, pycg, real_jarvis, real_pycg = tools.bench(jarvis_artifact(), "-ajarvis,pycg", *options)["algorithms"]
    rows = [
        ["JARVIS, in the paper", "132/138", "134/138", "335", "7", "9"],
        *(counts("`jarvis`", jarvis), counts(tools.JARVIS, real_jarvis)),
        ["PyCG, in the paper", "113/138", "126/138", "317", "27", "27"],
        *(counts("`pycg`", pycg), counts(tools.PYCG, real_pycg)),
    ]
    return table(["", "complete", "sound", "TP", "FP", "FN"], rows)


def jarvis_macro() -> str:
    def runs(mode: str, *options: str | Path) -> list[Run]:
        return list(
            tools.bench(jarvis_artifact(), f"--only={mode}", "-ajarvis", "--mean=per-project", *options)["algorithms"]
        )

    real, python = tools.options(tools.JARVIS), inputs.projects()[0]
    modes = {"EA": runs("EA", *real), "DA": runs("DA", *real), "DW": runs("DW", "--python", python)}
    rows = []
    for name, printed in [*JARVIS_TABLE_V.items(), ("mean", JARVIS_AVERAGES)]:
        rows.append([name])
        for (mode, columns), figure in zip(modes.items(), printed):
            parts = (run["totals"] if name == "mean" else case_of(run, f"{mode}/{name}") for run in columns)
            rows[-1] += [figure, *map(ratios, parts)]
    headings = ["E.A., paper", "`jarvis`", "the tool", "A.A., paper", "`jarvis`", "the tool", "A.W., paper", "`jarvis`"]
    return table(["project", *headings], rows)


def jarvis_scale() -> str:
    """The paper's Table III gives seconds and megabytes. Their ratios carry over to another machine."""
    printed = [(48.43, 1003, 7.23, 190), (33.79, 764, 2.69, 82), (1465.26, 2061, 19.14, 407)]
    printed += [(34.35, 775, 1.92, 65), (163.01, 1523, 12.64, 408), (62.69, 1250, 5.38, 213)]
    common: list[str | Path] = [jarvis_artifact(), "--only=DW", "-ajarvis", "--python", inputs.projects()[0]]
    whole, centred = (tools.bench(*common, *entries)["algorithms"][0] for entries in (["--entry=@all"], []))
    rows = []
    for name, (time, memory, centred_time, centred_memory) in zip(JARVIS_TABLE_V, printed):
        ours, base = case_of(whole, f"DW/{name}"), case_of(centred, f"DW/{name}")
        time_ratio, memory_ratio = (ours[cost] / base[cost] for cost in ("milliseconds", "peakBytes"))
        mark = "" if ours["outcome"] == "finished" else ", cut short"
        figures = [time / centred_time, time_ratio, memory / centred_memory, memory_ratio]
        rows.append([name + mark, *(f"{ratio:.1f}×" for ratio in figures)])
    return table(["project", "time, paper", "`jarvis`", "memory, paper", "`jarvis`"], rows)


@functools.cache
def subjects() -> Path:
    return laid_out("papers-suite", "--manifest", REPOSITORY / "macro-suite" / "papers" / "manifest.json")


def nocfg() -> str:
    def row(title: str, suite: Path, *only: str) -> list[str]:
        settings = (f"--set=reflection={switch}" for switch in ("off", "on"))
        runs = (tools.bench(suite, *only, "-anocfg", "--entry=@tests", each)["algorithms"][0] for each in settings)
        return [title, *(ratios(run["totals"]) for run in runs)]

    rows = [
        ["the paper, on its five projects", "89.66 / 89.01"],
        row("`nocfg`, on algorithms", subjects(), "--only=algorithms"),
        row("`nocfg`, on the macro suite", laid_out("macro-suite")),
    ]
    return table(["", "without reflection", "with it"], rows)


def poto() -> str:
    def functions(name: str, *options: str) -> tuple[int, int]:
        """The package's, and those of them that have an edge."""
        graph = json.loads(prepare([tools.callscope(), "analyze", subjects() / name, "--format=json", *options]))
        own = set(json.loads((subjects() / name / "judged.json").read_bytes())["callees"])
        return len(own), len(own & {edge[end] for edge in graph["edges"] for end in ("caller", "callee")})

    rows = []
    for name, (whole, reached, of_pycg, edges) in POTO_TABLES.items():
        own, from_tests = functions(name, "-aandersen", "--evaluate", "--entry=@tests")
        run = tools.bench(subjects(), f"--only={name}", "-aandersen", "--entry=@tests")["algorithms"][0]["totals"]
        rows.append([f"{name}, the paper", whole, reached, of_pycg, edges])
        ours = [own, from_tests, functions(name, "-apycg")[1]]
        rows.append([f"{name}, here", *map(str, ours), f"{run['truePositives']}, {run['falsePositives']}"])
    return table(["", "functions", "in PoTo's graph", "in PyCG's", "PoTo's true and false edges"], rows)


def main() -> int:
    options: argparse.Namespace
    parts = {
        "pycg-micro": pycg_micro,
        "pycg-macro": lambda: pycg_macro(options.pycg_artifact),
        "jarvis-micro": jarvis_micro,
        "jarvis-macro": jarvis_macro,
        "jarvis-scale": jarvis_scale,
        "nocfg": nocfg,
        "poto": poto,
    }
    parser = parser_for(__doc__, list(parts))
    parser.add_argument("--pycg-artifact", type=Path, metavar="DIR", help="a copy of vitsalis/pycg-evaluation")
    options = parser.parse_args()
    if "pycg-macro" in options.parts and not options.pycg_artifact:
        parser.error("pycg-macro needs --pycg-artifact")
    available = [part for part in parts if part != "pycg-macro" or options.pycg_artifact]
    return rewrite("papers.md", parts, options.parts or available)


if __name__ == "__main__":
    sys.exit(main())
