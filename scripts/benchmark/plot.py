"""SVG dot plots: CPU times on a logarithmic axis, and growth."""

from __future__ import annotations

import math
from collections.abc import Mapping
from html import escape

from .process import Cost
from .tables import seconds

WIDTH, LEFT, RIGHT, TOP, ROW = 760, 130, 150, 52, 26
OURS, OTHERS, INK, GRID = "#2563eb", "#6b7280", "#1f2937", "#e5e7eb"


def text(x: float, y: float, words: str, anchor: str = "start", fill: str = INK) -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" fill="{fill}">{escape(words)}</text>'


def picture(title: str, marks: list[str], height: int) -> str:
    size = f'width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="13"'
    top = f'<rect width="100%" height="100%" fill="white"/><g font-weight="bold">{text(16, 28, title)}</g>'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', top, *marks, "</svg>\n"])


def plot(title: str, ours: Mapping[str, Cost], others: Mapping[str, Cost]) -> str:
    rows = sorted({**ours, **others}.items(), key=lambda row: (bool(row[1].failure), row[1].cpu))
    powers = [math.log10(cost.cpu) for _, cost in rows if not cost.failure] or [0]
    low, high = math.floor(min(powers)), math.floor(max(powers)) + 1
    bottom = TOP + ROW * len(rows)

    def x(power: float) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * (power - low) / (high - low), 1)

    marks = []
    for power in range(low, high + 1):
        marks.append(f'<path d="M{x(power)} {TOP}V{bottom}" stroke="{GRID}"/>')
        marks.append(text(x(power), bottom + 18, f"{10**power:g} s", "middle", OTHERS))
    for index, (name, cost) in enumerate(rows):
        y, colour = TOP + ROW * index + ROW // 2, OURS if name in ours else OTHERS
        marks.append(text(LEFT - 12, y + 4, name, "end", colour))
        if cost.failure:
            marks.append(text(LEFT + 8, y + 4, cost.failure, fill=OTHERS))
        else:
            at = x(math.log10(cost.cpu))
            marks.append(f'<path d="M{LEFT} {y}H{at}" stroke="{GRID}"/>')
            marks.append(f'<circle cx="{at}" cy="{y}" r="5" fill="{colour}"/>')
            marks.append(text(at + 12, y + 4, f"{seconds(cost.cpu)}, {cost.megabytes:.0f} MB"))
    return picture(title, marks, bottom + 32)


def plot_growths(growths: Mapping[str, Mapping[str, float | None]]) -> str:
    """A row for each algorithm, with a dot for each shape. The last dot is named."""
    rows = {name: {shape: grown for shape, grown in own.items() if grown is not None} for name, own in growths.items()}
    high = max(2, math.ceil(max(grown for own in rows.values() for grown in own.values())))
    bottom = TOP + ROW * len(rows)

    def x(grown: float) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * grown / high, 1)

    marks = []
    for tick in range(high + 1):
        marks.append(f'<path d="M{x(tick)} {TOP}V{bottom}" stroke="{OTHERS if tick == 1 else GRID}"/>')
        marks.append(text(x(tick), bottom + 18, "1×: linear" if tick == 1 else f"{tick}×", "middle", OTHERS))
    for index, (name, own) in enumerate(rows.items()):
        y = TOP + ROW * index + ROW // 2
        marks.append(text(LEFT - 12, y + 4, name, "end", OURS))
        marks += [
            f'<circle cx="{x(grown)}" cy="{y}" r="5" fill="{OURS}" fill-opacity="0.5"/>' for grown in own.values()
        ]
        marks += [text(x(own[shape]) + 12, y + 4, shape) for shape in sorted(own, key=own.__getitem__)[-1:]]
    return picture("Stress shapes: CPU time for each unit at size 10n, over that at size n", marks, bottom + 32)
