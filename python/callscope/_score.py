"""An algorithm's precision and recall."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ._command import Code, Language, StrPath, method, options, run, source


@dataclass(frozen=True)
class Score:
    """A ratio is None if there is nothing to divide by. Each edge is a caller with a callee."""

    precision: float | None
    recall: float | None
    correct: list[tuple[str, str]]
    extra: list[tuple[str, str]]
    missing: list[tuple[str, str]]


def score(
    path: StrPath | None = None,
    *,
    truth: Mapping[str, Iterable[str]] | StrPath,
    code: Code | None = None,
    algorithm: str = "fusion",
    language: Language | None = None,
    entries: Iterable[str] = (),
    exclude: Iterable[str] = (),
    libraries: Iterable[StrPath] = (),
    counted: Literal["project", "builtins", "all"] | None = None,
) -> Score:
    """Judges what `analyse` gives by a truth: each caller with its callees, or a file of that or of a trace."""
    with tempfile.TemporaryDirectory(prefix="callscope-") as scratch:
        if not isinstance(truth, (str, os.PathLike)):
            text, truth = json.dumps(dict(truth), default=list), Path(scratch, "truth.json")
            truth.write_text(text, encoding="utf-8")
        words = [*source(path, code, Path(scratch)), *method(algorithm, language, entries, exclude, libraries)]
        comparison = json.loads(run("compare", *words, *options(truth=truth, edges=counted, format="json")))
    result = comparison["algorithms"][0]["score"]
    edges = ([(caller, callee) for caller, callee in result[key]] for key in ("correct", "extra", "missing"))
    return Score(result["precision"], result["recall"], *edges)
