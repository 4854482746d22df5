"""Counts the edges that change when a project is written in another way, or gets unrelated files.

    python3 scripts/stability.py COMMAND FOLDER... [--beside FOLDER] [-a ALGORITHM]...

Every count should be 0. `crate/core/examples/backwards.rs` does the same for the order of the solvers' own work.
"""

import argparse
import ast
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

Edges = set[tuple[str, str]]
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef

ALGORITHMS = ["pycg", "nocfg", "jarvis", "andersen", "cha", "fusion"]
PADDING = "".join(f"def unrelated_{index}(): pass\n" for index in range(2100))
PREFIX = re.compile(r"\bm\d{5}_")


def modules(folder: Path) -> Iterator[tuple[Path, ast.Module]]:
    for path in sorted(folder.rglob("*.py")):
        try:
            yield path.relative_to(folder), ast.parse(path.read_bytes())
        except SyntaxError:
            continue


def write(folder: Path, path: Path, tree: ast.Module) -> None:
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_text(ast.unparse(tree), encoding="utf-8")


def unchanged(source: Path, target: Path) -> None:
    for path, tree in modules(source):
        write(target, path, tree)


def renamed(source: Path, target: Path, *, backwards: bool) -> None:
    """Puts a number before the name of each module and package.

    Only imports are rewritten, so a module that is named in a string gets lost. It does so in both directions.
    """
    trees = {path.with_suffix("").parts: tree for path, tree in modules(source)}
    names = sorted({parts[:end] for parts in trees for end in range(1, len(parts) + 1)}, reverse=backwards)
    numbers = {name: number for number, name in enumerate(names) if name[-1] != "__init__"}

    def spell(parts: tuple[str, ...], start: int = 0) -> list[str]:
        prefixes = (
            f"m{numbers[parts[:end]]:05}_" if parts[:end] in numbers else "" for end in range(1, len(parts) + 1)
        )
        return [prefix + part for prefix, part in zip(prefixes, parts, strict=True)][start:]

    for parts, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    alias.asname = alias.asname or (None if "." in alias.name else alias.name)
                    alias.name = ".".join(spell(tuple(alias.name.split("."))))
            elif isinstance(node, ast.ImportFrom):
                base = parts[: -node.level] if node.level else ()
                package = base + tuple(node.module.split(".") if node.module else ())
                node.module = ".".join(spell(package, len(base))) or None
                for alias in (alias for alias in node.names if (*package, alias.name) in numbers):
                    alias.asname, alias.name = alias.asname or alias.name, spell((*package, alias.name))[-1]
        write(target, Path(*spell(parts)).with_suffix(".py"), tree)


def uses(definition: Definition) -> set[str]:
    """The names that it reads while it is defined. A lambda there would change its number."""
    parts: list[ast.AST] = [definition] if isinstance(definition, ast.ClassDef) else [definition.args]
    nodes = [node for part in parts + list(definition.decorator_list) for node in ast.walk(part)]
    return {node.id if isinstance(node, ast.Name) else "" for node in nodes if isinstance(node, ast.Name | ast.Lambda)}


def reversed_runs(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Turns round each run of definitions that do not depend on each other."""
    run: list[Definition] = []
    for statement in body:
        is_free = isinstance(statement, Definition) and "" not in uses(statement)
        if (
            not isinstance(statement, Definition)
            or not is_free
            or any(other.name in {statement.name, *uses(statement)} or statement.name in uses(other) for other in run)
        ):
            yield from reversed(run)
            run = []
        if isinstance(statement, Definition) and is_free:
            run.append(statement)
        else:
            yield statement
    yield from reversed(run)


def reordered(source: Path, target: Path) -> None:
    for path, tree in modules(source):
        for node in [node for node in ast.walk(tree) if isinstance(node, ast.Module | ast.ClassDef)]:
            node.body = list(reversed_runs(node.body))
        write(target, path, tree)


def padded(source: Path, target: Path) -> None:
    unchanged(source, target)
    (target / "unrelated.py").write_text(PADDING, encoding="utf-8")


def beside(other: Path, source: Path, target: Path) -> None:
    unchanged(source, target)
    shutil.copytree(other, target, dirs_exist_ok=True)


def edges(command: list[str], folder: Path) -> Edges:
    done = subprocess.run([*command, "--format", "pycg", "--package", folder, folder], capture_output=True, check=True)
    graph = json.loads(PREFIX.sub("", done.stdout.decode()))
    return {(caller, callee) for caller, callees in graph.items() for callee in callees}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", help="the callscope command")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--beside", type=Path, help="a folder with a package that none of them imports")
    parser.add_argument("-a", "--algorithm", action="append")
    parser.add_argument("--language", choices=["published", "full"])
    parser.add_argument("-v", "--verbose", action="store_true", help="list the edges")
    arguments = parser.parse_args()
    writers: dict[str, Callable[[Path, Path], None]] = {
        "unchanged": unchanged,
        "numbered": partial(renamed, backwards=False),
        "renamed": partial(renamed, backwards=True),
        "reordered": reordered,
        "padded": padded,
    }
    if arguments.beside:
        writers["beside"] = partial(beside, arguments.beside)
    total = 0
    for folder in arguments.folders:
        own = {path.stem for path in folder.iterdir()}
        with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
            for name, writer in writers.items():
                writer(folder, Path(scratch, name))
            for algorithm in arguments.algorithm or ALGORITHMS:
                command = [arguments.command, "analyze", "-a", algorithm]
                command += ["--language", arguments.language] if arguments.language else []
                found = pool.map(partial(edges, command), [Path(scratch, name) for name in writers])
                graphs = {
                    name: {edge for edge in graph if edge[0].split(".")[0] in own}
                    for name, graph in zip(writers, found, strict=True)
                }
                changed = {
                    name: graphs[name] ^ graphs["numbered" if name == "renamed" else "unchanged"]
                    for name in list(writers)[2:]
                }
                counts = ", ".join(f"{name} {len(differing)}" for name, differing in changed.items())
                print(f"{folder.name} {algorithm}: {len(graphs['unchanged'])} edges; {counts}", flush=True)
                for name, differing in changed.items() if arguments.verbose else ():
                    print("".join(f"  {name}: {caller} -> {callee}\n" for caller, callee in sorted(differing)), end="")
                total += sum(map(len, changed.values()))
    sys.exit(total > 0)


if __name__ == "__main__":
    main()
