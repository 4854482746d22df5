"""The parts of the benchmark. Each measures one thing, and returns its table."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from . import inputs, peers, scale
from .page import measure_page
from .process import REPOSITORY, BenchmarkError, Cost, fastest, in_turns, measure, prepare
from .programs import analyse, build
from .questions import measure_questions
from .shapes import SHAPES
from .tables import MISSED, at_least, at_most, failed, seconds, table

TIMES_PARSING = {"cha": 4, "pycg": 10, "andersen": 10, "nocfg": 10, "jarvis": 10, "fusion": 10}
FASTER_THAN_PYREFLY = {"fusion": 4}
DJANGO_MEGABYTES = 175
STDLIB_MEGABYTES, STDLIB_SLOWDOWN = 1500, 2
STRESS_FACTOR, STRESS_SLACK = 10, 1.5
WASM_SLOWDOWN = 1.7
EDIT_SPEEDUP = 20
FUSION_SPEEDUPS = {"addCall": 2, "addComment": 20}
LIBRARY_ALGORITHMS, LIBRARY_SECONDS, LIBRARY_MEGABYTES = ["jarvis", "fusion"], 3, 500

LIMIT_SECONDS, STRESS_LIMIT_SECONDS = 45, 6
DJANGO_ROUNDS, WASM_ROUNDS, STRESS_ROUNDS = 8, 3, 5
PARSING = "parsing alone"


@dataclass
class Session:
    """What the user chose, and the measurements that several parts share."""

    parts: list[str]
    algorithms: list[str]
    shapes: list[str]
    python: str
    given_command: Path | None
    built: dict[str, Path] = field(default_factory=dict)
    # By algorithm and shape: how the time grew, over how the input or the graph did. None if a run failed.
    growths: dict[str, dict[str, float | None]] = field(default_factory=dict)

    @property
    def command(self) -> Path:
        return self.given_command or self.built["callscope"]

    @cached_property
    def turns_on_django(self) -> dict[str, Cost]:
        """All that the chosen parts compare with the algorithms takes turns with them."""
        folder = inputs.django()
        commands = {name: partial(analyse, self.command, folder, name, LIMIT_SECONDS) for name in self.algorithms}
        if "django" in self.parts:
            commands[PARSING] = partial(measure, [self.built["parse_only"], folder], LIMIT_SECONDS)
        if "peers" in self.parts:
            commands[peers.PYREFLY] = partial(peers.pyrefly, folder)
        return in_turns(commands, DJANGO_ROUNDS)

    @property
    def parsing(self) -> Cost:
        cost = self.turns_on_django[PARSING]
        if cost.failure:
            raise BenchmarkError(f"{PARSING} {cost.failure}")
        return cost

    @property
    def on_django(self) -> dict[str, Cost]:
        return {name: self.turns_on_django[name] for name in self.algorithms}

    @cached_property
    def peers(self) -> dict[str, Cost]:
        return {peers.PYREFLY: self.turns_on_django[peers.PYREFLY], **peers.run_slow_ones(inputs.django())}


def edges(cost: Cost) -> str:
    return "not counted" if cost.edges is None else f"{cost.edges:,}"


def django(session: Session) -> str:
    parsing = session.parsing
    rows = [[PARSING, seconds(parsing.cpu), seconds(parsing.wall), "1.0×", f"{parsing.megabytes:.0f} MB"]]
    for name, cost in session.on_django.items():
        ratio = at_most(cost.cpu / parsing.cpu, TIMES_PARSING[name], "×")
        memory = at_most(cost.megabytes, DJANGO_MEGABYTES, " MB", 0)
        finished = failed(cost) if cost.failure else "yes"
        rows.append([f"`{name}`", seconds(cost.cpu), seconds(cost.wall), ratio, memory, edges(cost), finished])
    header = ["", "CPU time", "wall time", "over parsing", "peak memory", "edges", "finished"]
    return f"Django has {inputs.count_lines(inputs.django()):,} lines.\n\n{table(header, rows)}"


def other_tools(session: Session) -> str:
    rows = [
        [name, seconds(cost.cpu), seconds(cost.wall), f"{cost.megabytes:.0f} MB"]
        + (["", cost.failure] if cost.failure else [edges(cost), "yes"])
        for name, cost in session.peers.items()
    ]
    pyrefly = session.peers[peers.PYREFLY]

    def speedup(name: str, theirs: float, ours: float) -> str:
        target = FASTER_THAN_PYREFLY.get(name)
        return at_least(theirs / ours, target, "×") if target else f"{theirs / ours:.1f}×"

    speedups = [
        [f"`{name}`", failed(cost)]
        if cost.failure
        else [f"`{name}`", speedup(name, pyrefly.cpu, cost.cpu), speedup(name, pyrefly.wall, cost.wall)]
        for name, cost in session.on_django.items()
    ]
    ours = table(["faster than Pyrefly", "in CPU time", "in wall time"], speedups)
    theirs = table(["", "CPU time", "wall time", "peak memory", "edges", "finished"], rows)
    return theirs if pyrefly.failure else f"{theirs}\n\n{ours}"


def wasm(session: Session) -> str:
    rows = []
    for name in session.algorithms:
        # wasm.js reads only .py files, and so not the script that pip has put beside the package.
        flags, one_thread = ["--exclude=/bin"], {"RAYON_NUM_THREADS": "1"}
        alone = partial(analyse, session.command, inputs.django(), name, LIMIT_SECONDS, flags, one_thread)
        thrice = partial(fastest, alone, runs=3, seconds=LIMIT_SECONDS)
        script = partial(measure, ["node", Path(__file__).with_name("wasm.js"), inputs.django(), name], LIMIT_SECONDS)
        native, node = in_turns({"native": thrice, "node": script}, WASM_ROUNDS).values()
        if native.failure or node.failure:
            rows.append([f"`{name}`", failed(native if native.failure else node)])
            continue
        result = json.loads(node.tail)
        first, best = result["seconds"][0], min(result["seconds"])
        ratio = at_most(best / native.wall, WASM_SLOWDOWN, "×", 2)
        same = "yes" if native.tail.endswith(result["ending"]) else f"no {MISSED}"
        rows.append([f"`{name}`", seconds(native.wall), seconds(best), ratio, seconds(first), same])
    return table(["", "one native thread", "wasm", "over native", "wasm, first run", "same totals"], rows)


def slowdown(small: Cost, large: Cost, size_growth: float) -> float:
    """The growth in time for each unit of size, or for each edge where the graph grows faster."""
    return large.cpu / small.cpu / growth(small, large, size_growth)


def growth(small: Cost, large: Cost, size_growth: float) -> float:
    return max(size_growth, (large.edges or 0) / (small.edges or 1))


def stdlib(session: Session) -> str:
    folder, version = inputs.standard_library(session.python)
    lines = inputs.count_lines(folder)
    line_growth = lines / inputs.count_lines(inputs.django())
    rows = []
    for name, small in session.on_django.items():
        cost = fastest(partial(analyse, session.command, folder, name, LIMIT_SECONDS), runs=3, seconds=3)
        unit = "× a line" if growth(small, cost, line_growth) == line_growth else "× an edge"
        ratio = "" if cost.failure else at_most(slowdown(small, cost, line_growth), STDLIB_SLOWDOWN, unit, 2)
        memory = at_most(cost.megabytes, STDLIB_MEGABYTES, " MB", 0)
        finished = failed(cost) if cost.failure else "yes"
        rows.append([f"`{name}`", seconds(cost.cpu), seconds(cost.wall), ratio, memory, edges(cost), finished])
    header = ["", "CPU time", "wall time", "over Django", "peak memory", "edges", "finished"]
    return f"Python {version}'s has {lines:,} lines.\n\n{table(header, rows)}"


def stress_cells(small: Cost, large: Cost) -> list[str]:
    if small.failure or large.failure:
        return [failed(small if small.failure else large)]
    allowed = round(STRESS_SLACK * growth(small, large, STRESS_FACTOR))
    return [
        f"{small.cpu:.3f} → {seconds(large.cpu)}",
        at_most(large.cpu / small.cpu, allowed, "×"),
        f"{small.megabytes:.0f} → {large.megabytes:.0f} MB",
        at_most(large.megabytes / small.megabytes, allowed, "×"),
        f"{edges(small)} → {edges(large)}",
    ]


def stress(session: Session) -> str:
    def lay_out(name: str, source: str) -> Path:
        folder = inputs.CACHE / "shapes" / name
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "main.py").write_text(source)
        return folder

    def run(algorithm: str, **folders: Path) -> dict[str, Cost]:
        once = partial(analyse, session.command, algorithm=algorithm, limit=STRESS_LIMIT_SECONDS)
        return in_turns({size: partial(once, folder) for size, folder in folders.items()}, STRESS_ROUNDS, seconds=2)

    rows = []
    for name in session.shapes:
        shape = SHAPES[name]
        small, large = (lay_out(f"{name}-{n}", shape.source(n)) for n in (shape.size, shape.size * STRESS_FACTOR))
        for index, algorithm in enumerate(session.algorithms):
            before, after = run(algorithm, small=small, large=large).values()
            cells = stress_cells(before, after)
            grown = None if before.failure or after.failure else slowdown(before, after, STRESS_FACTOR)
            session.growths.setdefault(algorithm, {})[name] = grown
            rows.append(["" if index else f"`{name}`, n = {shape.size:,}", f"`{algorithm}`", *cells])
    empty = run(session.algorithms[-1], empty=lay_out("empty", ""))["empty"]
    header = ["shape", "", "CPU time, n → 10n", "growth", "peak memory", "growth", "edges"]
    return f"An empty program takes {seconds(empty.cpu)} and {empty.megabytes:.0f} MB.\n\n{table(header, rows)}"


def stress_sentence(growths: dict[str, dict[str, float | None]]) -> str:
    """What the document has in place of the table."""
    runs = [(grown, f"`{name}` on `{shape}`") for name, shapes in growths.items() for shape, grown in shapes.items()]
    worst, run = max((grown, run) for grown, run in runs if grown is not None)
    sentence = f"At ten times the size, the time for each unit grows {worst:.1f} times at most, for {run}."
    unfinished = ", ".join(run for grown, run in runs if grown is None)
    return f"{sentence} These did not finish: {unfinished}." if unfinished else sentence


def edit(session: Session) -> str:
    result = json.loads(prepare([session.built["edit_speed"], inputs.django()]))
    full = result["fullMilliseconds"]
    rows = [["`cha`: a full build", f"{full:.0f} ms"]]
    for key, label in (("addCall", "add a call to one function"), ("rename", "rename one function")):
        median, p90 = result[key]["medianMilliseconds"], result[key]["p90Milliseconds"]
        rows.append([label, f"{median:.1f} ms", f"{p90:.1f} ms", at_least(full / median, EDIT_SPEEDUP, "×", 0)])
    rows.append(["a full build, without parsing", f"{result['fullWithoutParsingMilliseconds']:.0f} ms"])
    rows.append(["the whole graph, after an update", f"{result['wholeGraphAfterUpdateMilliseconds']:.0f} ms"])
    fusion = result["fusion"]
    rows.append(["`fusion`: a full build", f"{fusion['fullMilliseconds']:.0f} ms"])
    for key, label in (("addCall", "add a call to one function"), ("addComment", "add a comment")):
        median = fusion[key]["medianMilliseconds"]
        speedup = at_least(fusion["fullMilliseconds"] / median, FUSION_SPEEDUPS[key], "×")
        rows.append([label, f"{median:.0f} ms", f"{fusion[key]['p90Milliseconds']:.0f} ms", speedup])
    return table(["", "median", "90th percentile", "faster than a full build"], rows)


def libraries(session: Session) -> str:
    python, projects = inputs.projects()
    chosen = [name for name in LIBRARY_ALGORITHMS if name in session.algorithms] or session.algorithms
    rows = []
    for project, folder in projects.items():
        for index, name in enumerate(chosen):
            run = partial(analyse, session.command, folder, name, LIMIT_SECONDS, ["--lib", "auto", "--python", python])
            cost = fastest(run, runs=3, seconds=1.5)
            time = at_most(cost.wall, LIBRARY_SECONDS, " s", 2)
            memory = at_most(cost.megabytes, LIBRARY_MEGABYTES, " MB", 0)
            finished = failed(cost) if cost.failure else "yes"
            rows.append(["" if index else project, f"`{name}`", seconds(cost.cpu), time, memory, edges(cost), finished])
    return table(["project", "", "CPU time", "wall time", "peak memory", "edges", "finished"], rows)


PARTS: dict[str, Callable[[Session], str]] = {
    "django": django,
    "peers": other_tools,
    "wasm": wasm,
    "page": lambda _: measure_page(),
    "packages": lambda session: scale.packages(session.command, session.on_django),
    "large": lambda session: scale.large(session.command, session.turns_on_django["fusion"]),
    "stdlib": stdlib,
    "stress": stress,
    "edit": edit,
    "questions": lambda session: measure_questions(session.command),
    "explain": lambda session: scale.explanations(session.command),
    "applications": lambda session: scale.applications(
        session.command, session.python, session.turns_on_django["fusion"]
    ),
    "libraries": libraries,
}


def get_ready(session: Session) -> None:
    """Downloads and builds come first, so that a fault shows early and nothing runs beside a measurement."""
    parts = session.parts
    if "stdlib" in parts:
        inputs.standard_library(session.python)
    if set(parts) - {"stress", "libraries", "page"}:
        inputs.django()
    if "peers" in parts:
        inputs.peers()
    if {"large", "applications"} & set(parts) and "fusion" not in session.algorithms:
        raise BenchmarkError("the parts `large` and `applications` measure fusion, which --algorithm leaves out")
    if "packages" in parts:
        inputs.macro_packages()
    for pins in [*(scale.LARGE if "large" in parts else []), *(["pandas"] if "explain" in parts else [])]:
        inputs.packages(pins)
    if "applications" in parts:
        inputs.applications(session.python)
    if "libraries" in parts:
        inputs.projects()
    if session.given_command and not session.given_command.is_file():
        raise BenchmarkError(f"there is no command {session.given_command}")
    is_needed = {
        "callscope": not session.given_command and bool(set(parts) - {"edit", "page"}),
        "parse_only": "django" in parts,
        "edit_speed": "edit" in parts,
    }
    session.built = build([name for name in is_needed if is_needed[name]])
    if "page" in parts:
        inputs.django_wheel()
        prepare(["node", REPOSITORY / "scripts" / "build.js"])
    elif "wasm" in parts:
        prepare(["node", REPOSITORY / "scripts" / "build.js", "--wasm-only"])
