from __future__ import annotations
from typing import Protocol


class Drawable(Protocol):
    def draw(self) -> str: ...


class Star:
    def draw(self) -> str:
        return "*"


class Raffle:
    def draw(self) -> str:
        return "ticket 7"


def paint(shape: Drawable | None) -> str:
    return shape.draw() if shape else ""


print(paint(Star()), paint(None))
