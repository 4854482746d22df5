"""Each way to nest or to chain, at its limit and far past it, and long runs of what has no limit."""

NESTING, CHAIN = 200, 1000
PRELUDE = """\
class Thing:
    def __call__(self, *rest): return self
    def __getitem__(self, key): return self
    def __add__(self, other): return self
    def step(self): return self
def last(): pass
a = a.b = Thing()
"""

# What stands before the innermost part, that part, and what stands after it; then what they are put in.
BRACKETS = {
    "round brackets": ("(", "a", ")"),
    "lists": ("[", "a", "]"),
    "tuples": ("(", "a", ",)"),
    "sets": ("{", "a", "}"),
    "dictionaries": ("{0: ", "a", "}"),
    "arguments": ("a(", "a", ")"),
    "keyword arguments": ("a(b=", "a", ")"),
    "indexes": ("a[", "a", "]"),
    "slices": ("a[:", "a", "]"),
    "spreads": ("[*", "a", "]"),
    "walruses": ("(b := ", "a", ")"),
    "comprehensions": ("[", "a", " for b in a]"),
    "comprehensions' sources": ("(b for b in ", "a", ")"),
    "conditions": ("(a and not ", "a", ")", "if {}: pass"),
    "lambdas in brackets": ("(lambda: ", "a", ")"),
    "f-strings": ("f'{", "a", "}'"),
    "awaits": ("(await ", "a", ")", "async def f():\n {}"),
    "format specifications": ("{a:", "", "}", "f'{}'"),
    "targets": ("[", "b", "]", "{} = a"),
    "deleted targets": ("(", "b", ",)", "del {}"),
    "annotations": ("list[", "Thing", "]", "b: {} = a"),
    "sequence patterns": ("[", "b", "]", "match a:\n case {}: pass"),
    "class patterns": ("Thing(b=", "b", ")", "match a:\n case {}: pass"),
    "mapping patterns": ("{0: ", "b", "}", "match a:\n case {}: pass"),
}
CHAINS = {
    "attributes": ("", "a", ".b"),
    "methods": ("", "a", ".step()"),
    "calls": ("", "a", "()"),
    "subscripts": ("", "a", "[0]"),
    "sums": ("", "a", " + a"),
    "sums of strings": ("", "'a'", " + 'b'"),
    "powers": ("", "a", " ** a"),
    "signs": ("-", "a", ""),
    "inversions": ("~", "a", ""),
    "negations": ("not ", "a", "", "if {}: pass"),
    "conditionals": ("a if a else ", "a", ""),
    "lambdas": ("lambda: ", "a", ""),
    "lambdas as defaults": ("lambda b=", "a", ": a"),
    "unions": ("", "Thing", " | Thing", "b: {} = a"),
    "alternative patterns": ("", "0", " | 1", "match a:\n case {}: pass"),
    "dotted imports": ("", "b", ".b", "import {}"),
}
BLOCKS = {
    "ifs": "if a:",
    "elses": "if a: pass\nelse:",
    "whiles": "while a:",
    "fors": "for b in a:",
    "withs": "with a as b:",
    "handlers": "try: a()\nexcept a:",
    "finallys": "try: a()\nfinally:",
    "functions": "def f():",
    "classes": "class C:",
}
RUNS = {
    "elifs": ("", "if a: a()", "\nelif a: a()"),
    "handlers in a row": ("", "try: a()", "\nexcept a: a()"),
    "cases": ("", "match a:", "\n case 0: a()"),
    "decorators": ("@a\n", "def f(): pass", ""),
    "comparisons": ("", "a", " < a"),
    "ors": ("", "a", " or a", "if {}: pass"),
    "ands": ("", "a", " and a"),
    "assignments": ("b = ", "a", ""),
    "statements on a line": ("", "a()", "; a()"),
    "with items": ("", "with a", ", a as b", "{}: pass"),
    "deletions": ("", "del b", ", a.b"),
    "adjacent strings": ("", "'a'", " f'{a}'"),
    "items": ("", "a", ", a", "b = [{}]"),
    "entries": ("", "0: a", ", a: a", "b = {{{}}}"),
    "arguments in a row": ("", "a", ", *a", "a({})"),
    "bases": ("", "Thing", ", Thing", "class C({}): pass"),
    "digits": ("", "1", "000"),
    "brackets in a quoted annotation": ("list[", "Thing", "]", "b: '{}' = a"),
    "levels of a relative import": (".", "b", "", "from {} import b"),
}


def repeated(shape, count):
    before, middle, after, frame = (*shape, "{}")[:4]
    return frame.format(before * count + middle + after * count)


def indented(header, count):
    return (
        "".join(" " * depth + f"{line}\n" for depth in range(count) for line in header.split("\n"))
        + " " * count
        + "a()"
    )


def extremes(far=20_000, long=1100):
    """Gives each one's name, its text, and the limit that it is past."""
    shapes = [(name, repeated, shape, NESTING) for name, shape in BRACKETS.items()]
    shapes += [(name, repeated, shape, CHAIN) for name, shape in CHAINS.items()]
    shapes += [(name, indented, header, NESTING) for name, header in BLOCKS.items()]
    for name, write, shape, limit in shapes:
        yield name, f"{PRELUDE}{write(shape, limit)}\nlast()\n", None
        yield f"too many {name}", write(shape, limit + 1 if write is indented else far), f"limit of {limit}"
    # The bracket and the loop are links too.
    yield "filters", f"{PRELUDE}[b for b in a{' if a' * (CHAIN - 2)}]\nlast()\n", None
    subclasses = "".join(f"class C{index + 1}(C{index}): pass\n" for index in range(NESTING))
    yield "subclasses", f"{PRELUDE}C0 = Thing\n{subclasses}last()\n", None
    redefinitions = "class Thing(Thing): pass\n" * NESTING
    yield "redefinitions", f"{PRELUDE}{redefinitions}last()\n", None
    for name, shape in RUNS.items():
        yield name, f"{PRELUDE}{repeated(shape, long)}\nlast()\n", None
