"""A call graph, which is a saved analysis that the command answers questions about."""

from __future__ import annotations

import functools
import json
import shutil
import tempfile
import weakref
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ._command import Code, Language, StrPath, method, options, run, source
from ._notebook import Element, read_files

if TYPE_CHECKING:
    import networkx


@dataclass(frozen=True)
class Reach:
    """It is true if there is a chain. A "no" is sure only if it is `certain`."""

    reachable: bool
    certain: bool
    chain: list[str]
    summary: str

    def __bool__(self) -> bool:
        return self.reachable


class CallGraph:
    """What `analyse` and `load` give. A name in a question may be any ending that only one name has."""

    def __init__(self) -> None:
        self._scratch = Path(tempfile.mkdtemp(prefix="callscope-"))
        weakref.finalize(self, shutil.rmtree, self._scratch, ignore_errors=True)
        self._file = self._scratch / "analysis.json"
        # The command looks for the program's files from here.
        self._home = self._scratch

    @functools.cached_property
    def data(self) -> dict[str, Any]:
        """All that `callscope analyze --format json` writes."""
        return dict(json.loads(self._file.read_bytes()))

    @property
    def nodes(self) -> list[str]:
        return [node["name"] for node in self.data["nodes"]]

    @property
    def edges(self) -> list[tuple[str, str]]:
        """Each caller with a callee."""
        return [(edge["caller"], edge["callee"]) for edge in self.data["edges"]]

    def callers(self, name: str, depth: int | None = 1) -> list[str]:
        """Sorted. With no `depth`, all that leads to it."""
        return self._neighbours("callers", name, depth)

    def callees(self, name: str, depth: int | None = 1) -> list[str]:
        """Sorted. With no `depth`, all that it leads to."""
        return self._neighbours("callees", name, depth)

    def reach(self, to: str, *, start: Iterable[str] = ()) -> Reach:
        """Whether the program can get to a function, from anywhere or from these names."""
        answer = self._ask("reach", *options(to=to, **{"from": start}))
        chain = [step["from"] for step in answer["chain"][:1]] + [step["to"] for step in answer["chain"]]
        return Reach(answer["answer"] == "reachable", answer["certain"], chain, answer["summary"])

    def unused(self, *, kind: Literal["application", "library"] | None = None, ignore: Iterable[str] = ()) -> list[str]:
        """The functions that no entry point can reach."""
        return [item["name"] for item in self._ask("unused", *options(ignore=ignore, **{"as": kind}))["unused"]]

    def to_networkx(self) -> networkx.DiGraph[str]:
        """Nodes have `kind`, and with source `module`, `file` and `line`. Edges have `basis`, and counts of `calls`."""
        import networkx

        graph: networkx.DiGraph[str] = networkx.DiGraph(
            algorithm=self.data["algorithm"], finished=self.data["finished"]
        )
        for node in self.data["nodes"]:
            facts = {**node, **node.get("location", {})}
            graph.add_node(
                node["name"], **{key: facts[key] for key in ("kind", "module", "file", "line") if key in facts}
            )
        for edge in self.data["edges"]:
            graph.add_edge(edge["caller"], edge["callee"], basis=edge.get("basis", "flow"), calls=len(edge["sites"]))
        return graph

    def save(self, file: StrPath) -> None:
        """For `load`, and for the command's questions."""
        shutil.copyfile(self._file, file)

    def __repr__(self) -> str:
        return f"<CallGraph by {self.data['algorithm']}: {len(self.nodes)} nodes, {len(self.edges)} edges>"

    def _repr_html_(self) -> str | None:
        paths = [file["path"] for file in self.data.get("index", {}).get("files", [])]
        own = [path for path in paths if not path.startswith("<lib>/")]
        is_narrower = bool(self.data.get("entries")) or len(own) < len(paths)
        files = read_files(own, self._home)
        remark = "This shows the whole application, without entries or libraries." if is_narrower else ""
        return Element(files, [self.data["algorithm"]], self.data["language"], remark)._repr_html_() if files else None

    def _ask(self, question: str, *words: str) -> Any:
        return json.loads(run(question, self._file, "--format=json", *words, folder=self._home))

    def _neighbours(self, direction: str, name: str, depth: int | None) -> list[str]:
        rows = self._ask(direction, f"--depth={'all' if depth is None else depth}", "--", name)["rows"]
        return sorted({row["name"] for row in rows if row["depth"] > 0})


def analyse(
    path: StrPath | None = None,
    *,
    code: Code | None = None,
    algorithm: str = "fusion",
    language: Language | None = None,
    entries: Iterable[str] = (),
    exclude: Iterable[str] = (),
    libraries: Iterable[StrPath] = (),
) -> CallGraph:
    """The call graph of a file, a folder or a wheel, or of `code`: one text, or texts by their paths.

    `libraries` are folders and wheels to follow calls into, or "auto" for those of this Python.
    """
    graph = CallGraph()
    program = source(path, code, graph._scratch)
    run(
        "analyze",
        *program,
        *method(algorithm, language, entries, exclude, libraries),
        "--format=json",
        "-o",
        graph._file,
    )
    place = Path(program[0])
    graph._home = place if place.is_dir() else place.parent
    return graph


def load(file: StrPath) -> CallGraph:
    """An analysis that `CallGraph.save` or `callscope analyze --format json` has written."""
    graph = CallGraph()
    run("analyze", Path(file).absolute(), "--format=json", "-o", graph._file)
    graph._home = Path(file).absolute().parent
    return graph
