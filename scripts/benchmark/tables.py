"""Figures beside their targets, as Markdown that also reads well in a terminal."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .process import BenchmarkError, Cost

MISSED = "**missed**"


def at_most(value: float, target: float, unit: str, digits: int = 1) -> str:
    return beside(f"{value:,.{digits}f}{unit}", f"≤ {target:,.4g}", value <= target)


def at_least(value: float, target: float, unit: str, digits: int = 1) -> str:
    return beside(f"{value:,.{digits}f}{unit}", f"≥ {target:,.4g}", value >= target)


def beside(figure: str, target: str, is_met: bool) -> str:
    return f"{figure} ({target})" if is_met else f"{figure} ({target}) {MISSED}"


def failed(cost: Cost) -> str:
    return f"{cost.failure} {MISSED}"


def without_targets(text: str) -> str:
    """The figures alone, for the document, with the columns of each table in line again."""

    def realigned(found: re.Match[str]) -> str:
        header, _, *rows = (re.split(r"(?<!\\)\|", line)[1:-1] for line in found[0].splitlines())
        cells = [[cell.strip().replace("\\|", "|") for cell in row] for row in [header, *rows]]
        return table(cells[0], cells[1:])

    bare = re.sub(rf" \([≤≥] [\d,.]+\)| {re.escape(MISSED)}", "", text)
    return re.sub(r"^\|.*(?:\n\|.*)+", realigned, bare, flags=re.MULTILINE)


def seconds(value: float) -> str:
    return f"{value:.3f} s" if value < 1 else f"{value:.2f} s"


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A short row is filled with empty cells."""
    cells = [[cell.replace("|", "\\|") for cell in row] + [""] * (len(header) - len(row)) for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*cells)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(cell.ljust(width) for cell, width in zip(row, widths))} |" for row in cells)


def with_section(document: str, name: str, text: str) -> str:
    """Replaces what stands between `<!-- name -->` and `<!-- end -->`."""
    section = re.search(rf"<!-- {name} -->\n(.*?)<!-- end -->", document, re.DOTALL)
    if not section:
        raise BenchmarkError(f"the document has no section between <!-- {name} --> and <!-- end -->")
    return f"{document[: section.start(1)]}\n{text}\n\n{document[section.end(1) :]}"
