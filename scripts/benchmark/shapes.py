"""Programs that grow in one direction. Each function writes one, of size n."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

HIERARCHIES = 10


def chain(n: int) -> Iterator[str]:
    yield "def done(): pass"
    yield f"def f{n}(callback): return callback()"
    yield from (f"def f{i}(callback): return f{i + 1}(callback)" for i in range(n))
    yield "f0(done)"


def deep(n: int) -> Iterator[str]:
    for tree in range(HIERARCHIES):
        yield f"class C{tree}_0:\n    def root(self): pass\n    def m0(self): pass"
        for i in range(1, n):
            yield f"class C{tree}_{i}(C{tree}_{i - 1}):\n    def m{i}(self): self.root()"
            yield f"C{tree}_{i}().m{i}()"


def wide(n: int) -> Iterator[str]:
    yield "class Base:\n    def run(self): self.step()\n    def step(self): pass\n    def help(self): pass"
    for i in range(n):
        yield f"class C{i}(Base):\n    def step(self): self.help()"
        yield f"C{i}().run()"


def decorator(n: int) -> Iterator[str]:
    yield "def logged(function):"
    yield "    def wrapper(*args, **kwargs): return function(*args, **kwargs)"
    yield "    return wrapper"
    yield from (f"@logged\ndef f{i}(x): return x\nf{i}({i})" for i in range(n))


def one_list(n: int) -> Iterator[str]:
    yield "handlers = []"
    yield from (f"def f{i}(): pass\nhandlers.append(f{i})" for i in range(n))
    yield "for handler in handlers: handler()"


def loops(n: int) -> Iterator[str]:
    yield from (f"def f{i}(): pass\ndef g{i}(): pass" for i in range(n))
    yield "def main(rows):\n    while rows:"
    for i in range(n):
        yield f"        step = f{i}"
        yield "        for row in rows:\n            while row:\n                step()"
        yield f"                if row: step = g{i}\n                else: break"
    yield "main([1])"


def recursion(n: int) -> Iterator[str]:
    yield "def done(): pass"
    for i in range(n):
        yield f"def f{i}(callback, x):\n    if x: return f{(i + 1) % n}(callback, x)"
        yield f"    callback()\n    return f{i // 2}(callback, x)"
    yield "f0(done, 1)"


@dataclass(frozen=True)
class Shape:
    lines: Callable[[int], Iterator[str]]
    size: int

    def source(self, n: int) -> str:
        return "\n".join(self.lines(n)) + "\n"


SHAPES = {
    "chain": Shape(chain, 4000),
    "deep": Shape(deep, 100),
    "wide": Shape(wide, 2000),
    "decorator": Shape(decorator, 2000),
    "list": Shape(one_list, 3000),
    "loops": Shape(loops, 1000),
    "recursion": Shape(recursion, 2000),
}
