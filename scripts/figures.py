"""What `accuracy.py` and `papers.py` share: the public suites, and the rewriting of a page of the docs."""

from __future__ import annotations

import argparse
import functools
import json
import sys
import tarfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import macro_suite
from benchmark.process import REPOSITORY, BenchmarkError, prepare
from benchmark.tables import with_section

CACHE = REPOSITORY / "target" / "accuracy"
JARVIS_RELEASE = ("jarviscg", "0.1.0rc7", "3d651bb9847e485dcf4438201f4c19dbb3de9db4d03933eb03b4af3cfaab5833")
JARVIS_ERRATA = {"new_control_flow/while": "Its loop has no break, so its else always runs, and func2 is never called."}

Run = dict[str, Any]  # a column of `bench --format json`


def laid_out(name: str, *options: str | Path) -> Path:
    """A suite that `macro_suite.py` makes."""
    out = REPOSITORY / "target" / name
    prepare([sys.executable, macro_suite.__file__, "--out", out, *options])
    return out


@functools.cache
def pycg_suite() -> Path:
    """As the site has it, with its errata."""
    prepare(["node", "--input-type=module", "-e", "(await import('./scripts/published_suites.js')).addPycgSuite()"])
    return REPOSITORY / "web" / "public" / "suites" / "pycg.zip"


def source_release(name: str, version: str, sha256: str) -> Path:
    return macro_suite.download(macro_suite.Package(name, version, sha256, "", {}, "", []), CACHE / "downloads")


@functools.cache
def jarvis_artifact() -> Path:
    """The source release of the tool has the paper's programs and truths."""
    folder = CACHE / "jarvis"
    artifact = folder / "-".join(JARVIS_RELEASE[:2]) / "evaluation"
    if not (artifact / "suite.json").exists():
        with tarfile.open(source_release(*JARVIS_RELEASE)) as tar:
            tar.extraction_filter = getattr(tarfile, "data_filter", None)
            parts = ("/evaluation/dataset/", "/evaluation/ground_truth/")
            kept = (it for it in tar if it.name.endswith((".py", ".json")) and any(part in it.name for part in parts))
            tar.extractall(folder, kept)
    (artifact / "suite.json").write_text(json.dumps({"errata": JARVIS_ERRATA}), encoding="utf-8")
    return artifact


def jarvis_categories() -> list[str]:
    """Those of its micro-benchmark."""
    return sorted(folder.name for folder in (jarvis_artifact() / "ground_truth" / "micro_benchmark").glob("*/"))


def ratios(part: Run) -> str:
    """Of totals or of a case, as the command writes them."""
    if part.get("outcome") in ("crashed", "timedOut", "noOutput"):
        return "timed out" if part["outcome"] == "timedOut" else "crashed"
    return f"{part['written']['precision'].lstrip('≥')} / {part['written']['recall']}"


def case_of(run: Run, name: str) -> Run:
    return dict(next(case for case in run["cases"] if case["name"] == name))


def rewrite(page: str, parts: Mapping[str, Callable[[], str]], chosen: Sequence[str]) -> int:
    """Measures the chosen parts, or all, and puts each between its marks in the page."""
    document = REPOSITORY / "docs" / page
    try:
        for name in chosen or parts:
            text = parts[name]()
            print(f"\n── {name} ──\n{text}", flush=True)
            document.write_text(with_section(document.read_text(encoding="utf-8"), name, text), encoding="utf-8")
    except (BenchmarkError, macro_suite.SuiteError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(f"\nWrote docs/{page}")
    return 0


def parser_for(about: str | None, parts: Sequence[str]) -> argparse.ArgumentParser:
    def part(name: str) -> str:
        if name not in parts:
            raise argparse.ArgumentTypeError(f"there is no part {name}; the parts are {', '.join(parts)}")
        return name

    parser = argparse.ArgumentParser(description=about, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", type=part, metavar="PART", help=f"of {', '.join(parts)}; by default all")
    return parser
