"""Run a Python program and record the calls that it makes, under Callscope's names.

    python tracer.py --output run.json PATH [-- ARGUMENTS]
    python tracer.py --output run.json PATH -- -m pytest [ARGUMENTS]

A host without processes imports this file and calls `trace`. It is one file, on the standard
library of Python 3.9, so that a host can carry it as a string. docs/benchmark-suite.md has the format.

`Project` knows the source, and `Recorder` builds the graph from three events:

    started   a function began; its caller is the nearest frame of the project
    calling   a call in the source is about to happen; this finds what starts no frame just then:
              built-ins, libraries, generators, coroutines and cache hits
    a line    ran

`monitor` (Python 3.12.3 and later) and `instrument` (older) are two sources of the same events.
With `--types`, `TypeLog` also looks at the project's variables before each line and at each return.
A child process writes each new fact to a journal at once, so it may end in any way; see `Children`.
"""

from __future__ import annotations

import argparse
import ast
import atexit
import builtins
import dis
import functools
import gc
import inspect
import io
import json
import os
import platform
import re
import runpy
import shutil
import signal
import sys
import threading
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path
from types import (
    AsyncGeneratorType,
    BuiltinFunctionType,
    CodeType,
    CoroutineType,
    FrameType,
    FunctionType,
    GeneratorType,
    MethodDescriptorType,
    MethodType,
    MethodWrapperType,
    ModuleType,
    WrapperDescriptorType,
)
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

FORMAT_VERSION = 1

ABSENT = object()
SUSPENDS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
CACHED_FUNCTION = type(functools.lru_cache(len))
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
BOUND_METHODS = (MethodType, BuiltinFunctionType, MethodWrapperType)
UNBOUND_METHODS = (FunctionType, MethodDescriptorType, WrapperDescriptorType)
BUILTIN_TYPES = (
    (str, "<**PyStr**>"),
    (list, "<**PyList**>"),
    (dict, "<**PyDict**>"),
    (set, "<**PySet**>"),
    (tuple, "<**PyTuple**>"),
)
FILE_TYPES = (io.TextIOWrapper, io.BufferedReader, io.BufferedWriter, io.BufferedRandom, io.FileIO)
SUSPENDED_TYPES: dict[int, type] = {
    inspect.CO_GENERATOR: GeneratorType,
    inspect.CO_COROUTINE: CoroutineType,
    inspect.CO_ASYNC_GENERATOR: AsyncGeneratorType,
}
TYPE_FAMILIES: dict[str, tuple[type, ...]] = {
    "None": (type(None),),
    "type": (type,),
    "file": FILE_TYPES,
    "callable": (*BOUND_METHODS, *UNBOUND_METHODS, staticmethod, classmethod, functools.partial, CACHED_FUNCTION),
}
WITH_METHODS = ("__enter__", "__exit__", "__aenter__", "__aexit__")
HOST_FILE: str | None = None  # a host may name itself, to be left out of tracebacks as this file is
REMEDY = "Python 3.12.3 and later can trace it"
NOT_CALLS_AS_DECORATORS = ("<builtin>.staticmethod", "<builtin>.classmethod", "<builtin>.property")

# Functions of the standard library that run the project's code elsewhere, by module and name.
# These make a thread or a task, `self`, whose maker counts as the caller of what it runs.
TASK_MAKERS = {("threading", "start"), ("concurrent.futures.thread", "__init__")}
TASK_RUNNER = ("concurrent.futures.thread", "run")
# These send a function to a worker that cannot know who sent it.
SENDERS: dict[tuple[str, str], Callable[[Mapping[str, Any]], object]] = {
    ("multiprocessing.process", "start"): lambda names: vars(names["self"]).get("_target"),
    **{("concurrent.futures.process", name): lambda names: names["fn"] for name in ("submit", "map")},
    **{
        ("multiprocessing.pool", name): lambda names: names["func"]
        for name in ("apply_async", "_map_async", "imap", "imap_unordered")
    },
}
WORKERS = {("multiprocessing.pool", "worker"), ("concurrent.futures.process", "_process_worker")}


class UsageError(Exception):
    """The program could not be started as asked."""


# The source: what each piece of code is called, and where its calls are.


class Span(NamedTuple):
    """Lines count from 1, and columns are UTF-8 bytes from 0."""

    line: int
    column: int
    end_line: int
    end_column: int


def span_of(node: ast.expr | ast.stmt) -> Span:
    return Span(node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0)


@dataclass(eq=False)
class Scope:
    """A module, class body, function or lambda."""

    source: Source
    name: str
    kind: str
    node: ast.AST
    code_name: str = "<module>"
    line: int = 1
    first_line: int = 1  # of its decorators
    parent: Scope | None = None
    children: list[Scope] = field(default_factory=list)
    number: int = 0  # its place in `source.scopes`

    @functools.cached_property
    def bound_names(self) -> dict[str, str]:
        """Each "parameter", "variable", "global" and "nonlocal", but not what only `def`, `class` or `import` binds."""
        names: dict[str, str] = {}
        for node in own_nodes(self.node):
            if isinstance(node, (ast.Global, ast.Nonlocal)):
                names.update(dict.fromkeys(node.names, type(node).__name__.lower()))
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                names.setdefault(node.id, "variable")
            elif isinstance(node, ast.ExceptHandler) or type(node).__name__.startswith("Match"):
                names.setdefault(getattr(node, "name", None) or getattr(node, "rest", None) or "", "variable")
        parameters = ast.iter_child_nodes(getattr(self.node, "args", ast.Pass()))
        return names | {node.arg: "parameter" for node in parameters if isinstance(node, ast.arg)}


@dataclass(eq=False)
class Site:
    """A call in the source, or a decorator."""

    source: Source
    node: ast.expr
    is_decorator: bool
    number: int  # its place in `source.sites`

    @functools.cached_property
    def written_name(self) -> str:
        """The last name of the callee, as written: `c` for `a.b.c()`."""
        callee = self.node.func if isinstance(self.node, ast.Call) else self.node
        return str(getattr(callee, "attr", None) or getattr(callee, "id", ""))


class Source:
    """One file of the project."""

    def __init__(self, path: str, module: str, text: bytes) -> None:
        self.path = path
        self.text = text
        self.tree = ast.parse(text, path)
        self.module = Scope(self, module, "module", self.tree)
        self.scopes = [self.module]
        self._add_scopes()
        self.sites = [Site(self, *call, number) for number, call in enumerate(find_calls(self.tree))]
        self.imported_paths = find_imported_paths(self.tree)

    def _add_scopes(self) -> None:
        lambdas: Counter[str] = Counter()
        for scope in self.scopes:  # grows as it goes, so that parents are named first
            for node in sorted((n for n in own_nodes(scope.node) if isinstance(n, DEFINITIONS)), key=span_of):
                if isinstance(node, ast.Lambda):
                    lambdas[scope.name] += 1
                    name, code_name, decorators = f"<lambda{lambdas[scope.name]}>", "<lambda>", []
                else:
                    name, code_name, decorators = node.name, node.name, node.decorator_list
                kind = "class" if isinstance(node, ast.ClassDef) else "function"
                first_line = decorators[0].lineno if decorators else node.lineno
                child = Scope(self, f"{scope.name}.{name}", kind, node, code_name, node.lineno, first_line, scope)
                child.number = len(self.scopes)
                scope.children.append(child)
                self.scopes.append(child)

    @functools.cached_property
    def _sites_by_end(self) -> dict[tuple[int, int], Site]:
        # The compiler moves the start of a method call that spans lines, but never its end.
        by_end = {span_of(site.node)[2:]: site for site in self.sites}
        for node in ast.walk(self.tree):
            # `super().name` is one instruction, which reports the call with the attribute's span.
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Call):
                site = by_end.get(span_of(node.value)[2:])
                if site and site.written_name == "super":
                    by_end.setdefault(span_of(node)[2:], site)
        return by_end

    def site_at(self, span: Span) -> Site | None:
        site = self._sites_by_end.get(span[2:])
        return site if site and span[:2] >= span_of(site.node)[:2] else None


def body_of(node: ast.AST) -> list[ast.AST]:
    body = getattr(node, "body", [])
    return list(body) if isinstance(body, list) else [body]


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """What belongs to a scope itself, in its children's defaults and decorators too."""
    todo = body_of(scope)
    while todo:
        node = todo.pop()
        yield node
        inner = set(body_of(node)) if isinstance(node, DEFINITIONS) else set()
        todo.extend(child for child in ast.iter_child_nodes(node) if child not in inner)


def find_calls(tree: ast.AST) -> list[tuple[ast.expr, bool]]:
    """Every call and decorator outside annotations, and whether it is a decorator."""
    found: list[tuple[ast.expr, bool]] = []
    todo = [tree]
    while todo:
        node = todo.pop()
        if isinstance(node, ast.Call):
            found.append((node, False))
        found.extend((decorator, True) for decorator in getattr(node, "decorator_list", ()))
        annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
        todo.extend(child for child in ast.iter_child_nodes(node) if child is not annotation)
    return found


def find_imported_paths(tree: ast.AST) -> list[str]:
    """The dotted paths by which a file reaches other modules' members, shortest first."""
    aliases: dict[str, str] = {}
    paths = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                aliases[alias.asname or top] = alias.name if alias.asname else top
        elif isinstance(node, ast.ImportFrom) and not node.level:
            for alias in node.names:
                path = aliases[alias.asname or alias.name] = f"{node.module}.{alias.name}"
                paths.add(path)
    for node in ast.walk(tree):
        attributes: list[str] = []
        while isinstance(node, ast.Attribute):
            attributes.insert(0, node.attr)
            node = node.value
        if isinstance(node, ast.Name) and node.id in aliases:
            paths.add(".".join([aliases[node.id], *attributes]))
    return sorted(paths, key=lambda path: (len(path), path))


def match_scope(code: CodeType, scopes: Sequence[Scope]) -> Scope | None:
    matches = [
        scope
        for scope in scopes
        if scope.code_name == code.co_name and scope.first_line <= code.co_firstlineno <= scope.line
    ]
    if len(matches) > 1:
        return min(matches, key=lambda scope: mismatch(code, scope.node))
    return matches[0] if matches else None


def mismatch(code: CodeType, node: ast.AST) -> tuple[int, int]:
    """How badly code fits a lambda, to tell apart those on one line."""
    outside = 0
    if sys.version_info >= (3, 11) and isinstance(node, ast.Lambda):
        body = span_of(node.body)
        for line, end_line, column, end_column in code.co_positions():
            if line and end_line and column is not None and end_column:
                outside += (line, column) < body[:2] or (end_line, end_column) > body[2:]
    # Older code has no columns, so go by the names and constants that it uses.
    written = {
        repr(getattr(child, part))
        for child in ast.walk(node)
        for part in ("id", "attr", "arg", "value")
        if not isinstance(getattr(child, part, node), ast.AST)
    }
    return outside, len(written ^ words_in(code))


def words_in(code: CodeType) -> set[str]:
    words = {*map(repr, code.co_names + code.co_varnames + code.co_freevars)}
    for constant in code.co_consts:
        words |= words_in(constant) if isinstance(constant, CodeType) else {repr(constant)}
    return words


class Code(NamedTuple):
    """A code object of the project. A comprehension has the scope around it, and is no callee."""

    code: CodeType  # kept alive, so that its id stays its own
    scope: Scope
    is_callee: bool


class Facts:
    """All that a run has shown, as flat tuples. The first item of each is its kind:

    ran       a path, "scope", "call" or "line", and its number in that file
    edge      the fields of an `Edge`
    sent      the same, for a function that was sent to a worker; it is an edge if the function ran
    held      a scope, a name, its kind, and a type
    warning   what could not be traced
    """

    def __init__(self) -> None:
        self.known: dict[tuple[Any, ...], None] = {}  # in the order that they came
        self.journal: Path | None = None

    def add(self, *fact: object) -> None:
        if fact not in self.known:
            self.known[fact] = None
            if self.journal:
                # Opened each time, since a daemon closes every file. A child may also outlive the folder.
                with suppress(OSError), open(self.journal, "ab", buffering=0) as journal:
                    journal.write(json.dumps(fact).encode() + b"\n")

    def of_kind(self, kind: str) -> list[tuple[Any, ...]]:
        return [fact[1:] for fact in list(self.known) if fact[0] == kind]


class Project:
    """The Python files under a root, each read when it first runs."""

    def __init__(self, root: Path, script: Path | None, libraries: Sequence[Path]) -> None:
        self.root = root
        self.script = script
        self.libraries = libraries
        self.sources: dict[Path, Source] = {}
        self.codes: dict[int, Code] = {}
        self.facts = Facts()
        self._by_filename: dict[str, Source | None] = {}
        others = [*libraries, Path(sys.prefix), Path(sys.base_prefix), Path(__file__)]
        resolved = [path.resolve() for path in others]
        self._excluded = [path for path in resolved if root in path.parents]

    def source(self, filename: str) -> Source | None:
        if filename not in self._by_filename:
            self._by_filename[filename] = self._read(filename)
        return self._by_filename[filename]

    def _read(self, filename: str) -> Source | None:
        path = Path(os.path.abspath(filename))
        if not path.is_relative_to(self.root):
            path = path.resolve()
        if not self._owns(path):
            return None
        if path not in self.sources:
            relative = path.relative_to(self.root)
            try:
                text = path.read_bytes()
                self.sources[path] = Source(relative.as_posix(), self._module_name(relative), text)
            except (OSError, SyntaxError, ValueError) as error:
                self.facts.add("warning", f"{relative.as_posix()} was not traced: {error}")
        return self.sources.get(path)

    def _owns(self, path: Path) -> bool:
        return (
            path.is_relative_to(self.root)
            and (path.suffix.lower() in (".py", ".pyw") or path == self.script)
            and not {"site-packages", "dist-packages"} & set(path.relative_to(self.root).parts)
            and not any(path.is_relative_to(other) for other in self._excluded)
            and not any(os.path.isfile(folder) for folder in path.parents)  # a zip file is a library
        )

    def _module_name(self, relative: Path) -> str:
        """A file under a `src/` root is named from there, unless another file has that name."""
        for folder in list(reversed(relative.parents))[1:]:
            if (self.root / folder / "__init__.py").exists():
                break
            if folder.name == "src":
                name = dotted_name(relative.relative_to(folder))
                rival = self.root.joinpath(*name.split("."))
                is_loaded = any(source.module.name == name for source in list(self.sources.values()))
                if is_loaded or rival.with_suffix(".py").exists() or (rival / "__init__.py").exists():
                    break
                return name
        return dotted_name(relative)

    def lookup(self, code: CodeType) -> Code | None:
        known = self.codes.get(id(code))
        source = None if known else self.source(code.co_filename)
        if source:
            scope = source.module if code.co_name == "<module>" else None
            scope = scope or match_scope(code, source.scopes)
            if scope:
                return self._register(code, scope, scope.kind == "function")
        return known

    def _register(self, code: CodeType, scope: Scope, is_callee: bool) -> Code:
        for inner in code.co_consts:
            if isinstance(inner, CodeType):
                child = match_scope(inner, scope.children)
                self._register(inner, child or scope, bool(child and child.kind == "function"))
        entry = self.codes[id(code)] = Code(code, scope, is_callee)
        return entry

    def defines(self, value: object) -> bool:
        """Whether a class or a function says that it comes from the project."""
        module = sys.modules.get(module_of(value))
        filename = getattr(module, "__dict__", {}).get("__file__")
        return isinstance(filename, str) and self.source(filename) is not None


def dotted_name(file: Path) -> str:
    parts = file.with_suffix("").parts
    return ".".join(parts[:-1] if len(parts) > 1 and parts[-1] == "__init__" else parts)


# Callees outside the project. These helpers look at live objects, so they avoid `getattr`,
# `isinstance`, `==` and hashing wherever those could run the program's own code.


def is_a(value: object, kinds: type | tuple[type, ...]) -> bool:
    return issubclass(type(value), kinds)


def class_attribute(cls: type, name: str) -> Any:
    return vars(type)[name].__get__(cls)


def mro_of(cls: type) -> tuple[type, ...]:
    return tuple(class_attribute(cls, "__mro__"))


def find_in_class(cls: type, name: str) -> Any:
    for base in mro_of(cls):
        members = class_attribute(base, "__dict__")
        if name in members:
            return members[name]
    return ABSENT


def module_of(value: Any) -> str:
    return str(class_attribute(value, "__module__") if is_a(value, type) else value.__module__)


def resolve(path: str) -> object:
    """What a dotted path means now, without importing anything."""
    head, *names = path.split(".")
    value: Any = sys.modules.get(head, ABSENT)
    for name in names:
        if is_a(value, ModuleType):
            value = object.__getattribute__(value, "__dict__").get(name, ABSENT)
        else:
            value = find_in_class(value, name) if is_a(value, type) else ABSENT
    return value.__func__ if is_a(value, staticmethod) else value


def function_behind(callee: Any) -> tuple[FunctionType | None, bool]:
    """The Python function that a call enters directly, and whether a cache stands before it."""
    cached = False
    for _ in range(16):  # a class can be its own `__call__`
        kind = type(callee)
        if kind is FunctionType:
            return callee, cached
        if kind is MethodType or kind is staticmethod:
            callee = callee.__func__
        elif kind is functools.partial:
            callee = callee.func
        elif kind is CACHED_FUNCTION:
            callee, cached = getattr(callee, "__wrapped__", None), True
        elif kind is WrapperDescriptorType or is_a(callee, (type, *BOUND_METHODS)):
            break
        else:
            callee = find_in_class(kind, "__call__")
    return None, False


def split_receiver(callee: Any, first_argument: Any, written_name: str) -> tuple[Any, Any]:
    """What is called, and on what. A method in C has only a name to stand for it."""
    if is_a(callee, MethodType):
        return callee.__func__, callee.__self__
    if is_a(callee, BOUND_METHODS) and not is_a(callee.__self__, (ModuleType, type(None))):
        return sys.intern(callee.__name__), callee.__self__
    # `sys.monitoring` reports `x.method()` as the plain function, with `x` as its first argument.
    if is_a(callee, (MethodDescriptorType, WrapperDescriptorType)):
        receiver = callee.__objclass__ if first_argument is ABSENT else first_argument
        return sys.intern(callee.__name__), receiver
    if is_a(callee, FunctionType) and first_argument is not ABSENT:
        for base in mro_of(class_of(first_argument)):
            for name in (written_name, callee.__name__):
                member: Any = class_attribute(base, "__dict__").get(name)
                if (member.__func__ if is_a(member, classmethod) else member) is callee:
                    return callee, first_argument
    return callee, ABSENT


def class_of(receiver: Any) -> Any:
    return receiver if receiver is ABSENT or is_a(receiver, type) else type(receiver)


class OutsideNames:
    """Names built-ins and libraries as the source does: `os.path.join`, not `posixpath.join`."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._names: dict[tuple[int, int, int], tuple[str | None, object]] = {}
        self._nameless: set[tuple[int, int]] = set()

    def of_call(self, site: Site, callee: object, first_argument: object) -> str | None:
        function, receiver = split_receiver(callee, first_argument, site.written_name)
        is_closure = is_a(function, FunctionType) and "<locals>" in function.__qualname__
        if is_closure or not is_a(function, (str, type, FunctionType, BuiltinFunctionType)):
            return self._of_made_callable(site, function, receiver)
        cls = class_of(receiver)
        key = (id(site), id(function), id(cls))
        if key not in self._names:
            self._names[key] = (self._name(site, function, receiver), (function, cls))
        return self._names[key][0]

    def _of_made_callable(self, site: Site, function: Any, receiver: object) -> str | None:
        """A closure or a callable object has a name only if it was imported."""
        # Remembering the object itself would keep it alive, and change when it is finalised.
        key = (id(site), id(function.__code__ if is_a(function, FunctionType) else type(function)))
        name = None if key in self._nameless else self._imported_as(site.source, function, receiver)
        if name is None:
            self._nameless.add(key)
        return name

    def _name(self, site: Site, function: Any, receiver: object) -> str | None:
        source = site.source
        if is_a(function, (type, FunctionType)) and self.project.defines(function):
            # Such a function is a library's wrapper around one of the project's.
            return self._inherited_init(source, function) if is_a(function, type) else None
        if receiver is ABSENT:
            return None if is_a(function, str) else self._path(source, function)
        cls, name = class_of(receiver), function if is_a(function, str) else function.__name__
        # An alias such as `start = run` in a class goes by the name that the caller used.
        if find_in_class(cls, site.written_name) is function:
            name = site.written_name
        return self._imported_as(source, function, receiver) or self._method(source, cls, name)

    def _inherited_init(self, source: Source, cls: type) -> str | None:
        owner = next(b for b in mro_of(cls) if "__init__" in class_attribute(b, "__dict__"))
        if self.project.defines(owner) or module_of(owner) in ("builtins", "typing", "enum"):
            return None
        return self._method(source, cls, "__init__")

    def _method(self, source: Source, cls: type, name: str) -> str | None:
        """A method goes by the receiver's nearest class that the source names, if there is one."""
        bases = [base for base in mro_of(cls) if not self.project.defines(base)]
        universal = (id(ABSENT), id(find_in_class(object, name)))
        owners = [base for base in bases if id(find_in_class(base, name)) not in universal]
        if not owners:
            return None
        owner = next((base for base in owners if self._imported_as(source, base)), owners[0])
        for kind, spelling in BUILTIN_TYPES:
            if owner is kind:
                return f"{spelling}.{name}"
        path = "<**PyFile**>" if issubclass(owner, FILE_TYPES) else self._path(source, owner)
        return path and f"{path}.{name}"

    def _path(self, source: Source, value: Any) -> str | None:
        name = class_attribute(value, "__qualname__") if is_a(value, type) else value.__qualname__
        module = module_of(value)
        if vars(builtins).get(name) is value or module == "builtins":
            return f"<builtin>.{name}"
        if "<" in name or module == "None":
            return None  # made by a library as it ran: no source could name it
        public = ".".join(part for part in module.lstrip("_").split(".") if part[:1] != "_")
        home = public if resolve(f"{public}.{name}") is value else module
        return self._imported_as(source, value) or f"{home}.{name}"

    def _imported_as(self, source: Source, value: object, receiver: object = ABSENT) -> str | None:
        """The path by which the project names a value, or a bound method such as `random.choice`."""
        for file in (source, *self.project.sources.values()):
            for path in file.imported_paths:
                found, bound_to = split_receiver(resolve(path), ABSENT, "")
                if found is value and bound_to is receiver and not self._is_in_project(path):
                    return path
        return None

    def _is_in_project(self, path: str) -> bool:
        top = path.partition(".")[0]
        modules = (source.module.name for source in list(self.project.sources.values()))
        return top == "builtins" or any(name.partition(".")[0] == top for name in modules)


# Types.


class TypeLog:
    """The classes of all that each parameter, variable and result has been seen to hold."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._names: dict[int, tuple[str, type]] = {}  # each class is kept alive, so that its id stays its own

    def look(self, frame: FrameType, is_leaving: bool = False, returned: object = ABSENT) -> None:
        """A frame also leaves when it yields or raises."""
        code, scope, is_callee = self.project.codes[id(frame.f_code)]
        own: Any = frame.f_locals
        values = dict(dict.items(own)) if is_a(own, dict) else own if code.co_flags & inspect.CO_OPTIMIZED else {}
        for name, kind in scope.bound_names.items():
            owner = scope.source.module if kind == "global" else scope
            while owner.parent and (owner.bound_names.get(name, "nonlocal") == "nonlocal"):
                owner = owner.parent
            value = (frame.f_globals if kind == "global" else values).get(name, ABSENT)
            if value is not ABSENT:
                self._add(owner, name, "parameter" if owner.bound_names.get(name) == "parameter" else "variable", value)
        if is_leaving and is_callee:
            if code.co_flags & SUSPENDS:
                self._add(scope, "return", "return", None, SUSPENDED_TYPES[code.co_flags & SUSPENDS])
            elif returned is not ABSENT:
                self._add(scope, "return", "return", returned)

    def _add(self, scope: Scope, name: str, kind: str, value: object, cls: type | None = None) -> None:
        cls = type(value) if cls is None else cls
        if id(cls) not in self._names:
            self._names[id(cls)] = (self._name(cls), cls)
        self.project.facts.add("held", scope.name, name, kind, self._names[id(cls)][0])

    def _name(self, cls: type) -> str:
        module, name = module_of(cls), str(class_attribute(cls, "__qualname__")).replace("<locals>.", "")
        source = self.project.source(getattr(sys.modules.get(module), "__dict__", {}).get("__file__") or "")
        for family, kinds in TYPE_FAMILIES.items():
            if issubclass(cls, kinds) and (family == "type" or not source):
                return family
        if module == "builtins":
            return "iterator" if name.endswith("iterator") else name
        public = ".".join(part for part in module.lstrip("_").split(".") if part[:1] != "_")
        return f"{source.module.name if source else public}.{name}"


# The graph.


class Edge(NamedTuple):
    caller: str
    callee: str
    target: str  # "project", "builtin" or "library"
    optional: bool
    file: str
    line: int


class Recorder:
    def __init__(self, project: Project, with_types: bool) -> None:
        self.project = project
        self.facts = project.facts
        self.types = TypeLog(project) if with_types else None
        self._outside = OutsideNames(project)
        self._unstarted: Counter[int] = Counter()  # generators, by the id of their code
        self._task_makers: WeakKeyDictionary[object, tuple[Scope, int]] = WeakKeyDictionary()
        self._interrupted: FrameType | None = None

    def started(self, frame: FrameType) -> bool:
        """A frame began. Returns whether its code is worth hearing of again."""
        code = frame.f_code
        entry = self.project.lookup(code)
        if entry is None:
            return self._library_started(frame)
        self.facts.add("ran", entry.scope.source.path, "scope", entry.scope.number)
        if self._unstarted.get(id(code)):
            self._unstarted[id(code)] -= 1  # it was called where it was created
        elif entry.is_callee:
            caller = self._caller_of(frame)
            if caller:
                scope, line, indirect = caller
                # When an object dies is the interpreter's choice.
                optional = indirect or code.co_name == "__del__"
                self._add(scope, line, entry.scope.name, "project", optional)
        return True

    def _library_started(self, frame: FrameType) -> bool:
        function = home_of(frame)
        if function not in TASK_MAKERS and function not in SENDERS:
            return False
        caller = self._caller_of(frame)
        if caller and function in TASK_MAKERS:
            self._task_makers[frame.f_locals["self"]] = caller[:2]
        elif caller:
            sent, _ = function_behind(SENDERS[function](frame.f_locals))
            entry = sent and self.project.lookup(sent.__code__)
            if entry:
                scope, line, _ = caller
                self.facts.add("sent", scope.name, entry.scope.name, "project", True, scope.source.path, line)
        return True

    def _caller_of(self, callee: FrameType) -> tuple[Scope, int, bool] | None:
        """The nearest project scope and line, and whether library code stands between."""
        frame, indirect = callee.f_back, False
        while frame:
            entry = self.project.codes.get(id(frame.f_code))
            if frame is self._interrupted or (not entry and home_of(frame) in WORKERS):
                return None
            if entry:
                return entry.scope, frame.f_lineno or entry.scope.line, indirect
            if home_of(frame) == TASK_RUNNER and type(frame.f_locals["self"]).__name__ == "_WorkItem":
                break
            frame, indirect = frame.f_back, True
        maker = self._task_makers.get(frame.f_locals["self"] if frame else threading.current_thread())
        return maker and (*maker, True)

    def at_line(self, code: CodeType, line: int) -> None:
        self.facts.add("ran", self.project.codes[id(code)].scope.source.path, "line", line)

    def calling(self, code: CodeType, site: Site, callee: object, first_argument: object) -> None:
        caller = self.project.lookup(code)
        if caller is None:
            return
        self.facts.add("ran", site.source.path, "call", site.number)
        function, cached = function_behind(callee)
        entry = function and self.project.lookup(function.__code__)
        if entry:
            suspends = entry.code.co_flags & SUSPENDS
            if entry.is_callee and (suspends or cached):
                self._add(caller.scope, site.node.lineno, entry.scope.name, "project")
                self._unstarted[id(entry.code)] += bool(suspends)
            return
        name = self._outside.of_call(site, callee, first_argument)
        if name and not (site.is_decorator and name.startswith(NOT_CALLS_AS_DECORATORS)):
            target = "builtin" if name.startswith("<") else "library"
            self._add(caller.scope, site.node.lineno, name, target)

    def collecting(self, phase: str, _: dict[str, int]) -> None:
        """The cycle collector runs finalisers on top of a frame that did not call them."""
        self._interrupted = sys._getframe().f_back if phase == "start" else None

    def _add(self, by: Scope, line: int, callee: str, target: str, optional: bool = False) -> None:
        self.facts.add("edge", by.name, callee, target, optional, by.source.path, line)

    def result(self, outcome: Outcome) -> dict[str, Any]:
        ran: dict[tuple[str, str], set[int]] = defaultdict(set)
        for path, kind, number in self.facts.of_kind("ran"):
            ran[path, kind].add(number)
        for path in {path for path, _ in ran}:
            self.project.source(str(self.project.root / path))  # perhaps only a child has read it
        sources = sorted(self.project.sources.values(), key=lambda source: source.path)
        started = {
            scope.name for source in sources for scope in source.scopes if scope.number in ran[source.path, "scope"]
        }
        sent = [edge for edge in self.facts.of_kind("sent") if Edge(*edge).callee in started]
        grouped: dict[tuple[str, str], list[Edge]] = defaultdict(list)
        for edge in map(Edge._make, sorted(self.facts.of_kind("edge") + sent)):
            grouped[edge.caller, edge.callee].append(edge)
        warnings = [warning for (warning,) in self.facts.of_kind("warning")]
        return {
            "version": FORMAT_VERSION,
            "python": platform.python_version(),
            "partial": outcome.exit_code != 0 or bool(warnings),
            "exit_code": outcome.exit_code,
            "error": outcome.error,
            "warnings": warnings,
            "edges": [describe_edge(edges) for edges in grouped.values()],
            "files": [describe_file(source, ran) for source in sources],
            **({"types": describe_types(self.facts.of_kind("held"))} if self.types else {}),
        }


def home_of(frame: FrameType) -> tuple[str, str]:
    """The module and the name of a frame's function."""
    module = dict.get(frame.f_globals, "__name__")
    return module if type(module) is str else "", frame.f_code.co_name


def describe_edge(edges: list[Edge]) -> dict[str, Any]:
    sites = sorted({(edge.file, edge.line) for edge in edges})
    return {
        "caller": edges[0].caller,
        "callee": edges[0].callee,
        "target": edges[0].target,
        "optional": all(edge.optional for edge in edges),
        "sites": [{"file": file, "line": line} for file, line in sites],
    }


def describe_types(held: list[tuple[Any, ...]]) -> list[dict[str, Any]]:
    names: dict[tuple[str, str], dict[str, Any]] = {}
    for scope, name, kind, cls in sorted(held):
        names.setdefault((scope, name), {"scope": scope, "name": name, "kind": kind, "types": []})["types"].append(cls)
    return list(names.values())


def describe_file(source: Source, ran: dict[tuple[str, str], set[int]]) -> dict[str, Any]:
    scopes_run = ran[source.path, "scope"]
    calls_run = {span_of(site.node) for site in source.sites if site.number in ran[source.path, "call"]}
    calls = {span_of(site.node) for site in source.sites}
    return {
        "path": source.path,
        "scopes": [
            {"name": scope.name, "kind": scope.kind, "line": scope.line, "ran": scope.number in scopes_run}
            for scope in sorted(source.scopes, key=lambda scope: scope.line)
        ],
        "calls": [{**span._asdict(), "ran": span in calls_run} for span in sorted(calls)],
        "lines_run": sorted(ran[source.path, "line"] - {0}),
    }


# The two sources of events.


@contextmanager
def monitor(recorder: Recorder) -> Iterator[None]:
    """Feed the recorder from `sys.monitoring`."""
    monitoring = vars(sys)["monitoring"]
    events, project, types = monitoring.events, recorder.project, recorder.types
    # 3 and 4 are the ids that debuggers, coverage and profilers do not expect to have.
    tool = next((tool for tool in (3, 4) if monitoring.get_tool(tool) is None), None)
    if tool is None:
        raise UsageError("other tools hold the sys.monitoring ids 3 and 4; turn one of them off")
    sites: dict[int, list[Site | None]] = {}  # for each code, by instruction

    def on_start(code: CodeType, _: int) -> object:
        if not recorder.started(sys._getframe(1)):
            return monitoring.DISABLE
        if id(code) not in sites and id(code) in project.codes:
            source = project.codes[id(code)].scope.source
            positions = vars(CodeType)["co_positions"](code)
            sites[id(code)] = [
                source.site_at(Span(line or 0, column or 0, end_line or 0, end_column or 0))
                for line, end_line, column, end_column in positions
            ]
            leaving = events.PY_RETURN | events.PY_YIELD if types else 0
            monitoring.set_local_events(tool, code, events.CALL | events.LINE | leaving)
        return None

    def on_call(code: CodeType, offset: int, callee: Any, first_argument: object) -> object:
        site = sites[id(code)][offset // 2]
        if site is None:
            return monitoring.DISABLE
        # The compiler gives some calls of its own the span of a call in the source.
        name = own_name(callee)
        if name in WITH_METHODS and name != site.written_name:
            return None
        if name == "<genexpr>":
            # From 3.14, `any(x for x in y)` and its like are inlined, and only this call is left.
            callee, first_argument = inlined_builtin(site, sys._getframe(1)), ABSENT
        if callee is not ABSENT:
            given = ABSENT if first_argument is monitoring.MISSING else first_argument
            recorder.calling(code, site, callee, given)
        return None

    def on_line(code: CodeType, line: int) -> object:
        recorder.at_line(code, line)
        if types:
            types.look(sys._getframe(1))
        return None if types else monitoring.DISABLE

    def on_return(_code: CodeType, _offset: int, returned: object) -> None:
        if types:
            types.look(sys._getframe(1), True, returned)

    def on_unwind(code: CodeType, _offset: int, _error: object) -> None:
        if types and id(code) in sites:
            types.look(sys._getframe(1), True)

    callbacks = {events.PY_START: on_start, events.CALL: on_call, events.LINE: on_line}
    callbacks |= {events.PY_RETURN: on_return, events.PY_YIELD: on_return, events.PY_UNWIND: on_unwind}
    monitoring.use_tool_id(tool, "callscope")
    for event, callback in callbacks.items():
        monitoring.register_callback(tool, event, callback)
    monitoring.restart_events()
    monitoring.set_events(tool, events.PY_START | (events.PY_UNWIND if types else 0))
    try:
        yield
    finally:
        monitoring.set_events(tool, 0)
        for key in list(sites):
            monitoring.set_local_events(tool, project.codes[key].code, 0)
        for event in callbacks:
            monitoring.register_callback(tool, event, None)
        monitoring.free_tool_id(tool)


def own_name(callee: Any) -> str:
    """A method can be bound to any callable, and would pass the question on to it."""
    while is_a(callee, MethodType):
        callee = callee.__func__
    return str(callee.__name__) if is_a(callee, (*BOUND_METHODS, *UNBOUND_METHODS)) else ""


def inlined_builtin(site: Site, frame: FrameType) -> object:
    callee = getattr(site.node, "func", None)
    if not isinstance(callee, ast.Name) or callee.id not in ("all", "any", "list", "set", "tuple"):
        return ABSENT
    code = frame.f_code
    local_names = code.co_varnames + code.co_cellvars + code.co_freevars
    is_shadowed = callee.id in local_names or callee.id in frame.f_globals
    return ABSENT if is_shadowed else vars(builtins)[callee.id]


class CallHooks:
    """Before 3.12 no event shows a call's callee, so the project's calls are compiled to report it.

        f(x)    becomes    hooks.hold(7, f)(x, **hooks.release(7))

    The hooks return before the call is made, so the stack is as it would be without them.
    """

    NAME = "__callscope__"

    def __init__(self, recorder: Recorder, before_call: Callable[[], None]) -> None:
        self.recorder = recorder
        self.before_call = before_call
        self.sites: list[Site] = []
        self.compiled: set[Source] = set()
        self._held: dict[tuple[int, int], object] = {}

    def hold(self, number: int, callee: object) -> object:
        self._held[id(sys._getframe(1)), number] = callee
        return callee

    def release(self, number: int) -> dict[str, object]:
        frame = sys._getframe(1)
        callee = self._held.pop((id(frame), number))
        self.before_call()
        # Tracing the recorder's own calls would cost more than the recording.
        trace_function = sys.gettrace()
        sys.settrace(None)
        try:
            self.recorder.calling(frame.f_code, self.sites[number], callee, ABSENT)
        finally:
            sys.settrace(trace_function)
        return {}

    def decorate(self, number: int, decorator: object) -> object:
        self.recorder.calling(sys._getframe(1).f_code, self.sites[number], decorator, ABSENT)
        return decorator

    def compile(self, source: Source, filename: str) -> CodeType:
        self.compiled.add(source)
        tree = ast.parse(source.text, filename)
        decorated = [node for node in ast.walk(tree) if isinstance(node, DEFINITIONS)]
        decorators: dict[ast.expr, ast.expr] = {}
        for site, (node, _) in zip(source.sites, find_calls(tree)):
            self.sites.append(site)
            number = len(self.sites) - 1
            if site.is_decorator:
                decorators[node] = self._hook("decorate", number, node, node)
            elif isinstance(node, ast.Call):
                node.func = self._hook("hold", number, node, node.func)
                release = ast.keyword(None, self._hook("release", number, node))
                node.keywords.append(ast.copy_location(release, node))
        for definition in decorated:
            if not isinstance(definition, ast.Lambda):
                definition.decorator_list = [decorators[old] for old in definition.decorator_list]
        return compile(tree, filename, "exec", dont_inherit=True)

    def _hook(self, name: str, number: int, at: ast.expr, *arguments: ast.expr) -> ast.Call:
        hooks, constant = ast.Name(self.NAME, ast.Load()), ast.Constant(number)
        method = ast.Attribute(hooks, name, ast.Load())
        call = ast.Call(method, [constant, *arguments], [])
        for node in (hooks, constant, method, call):
            ast.copy_location(node, at)
            node.end_lineno, node.end_col_offset = at.lineno, at.col_offset
        return call


def is_first_entry(frame: FrameType) -> bool:
    """`sys.settrace` reports a generator's every resumption as a call."""
    if not frame.f_code.co_flags & SUSPENDS or frame.f_lasti < 0:
        return True
    opcode, argument = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
    return dis.opname[opcode] == "RESUME" and argument == 0


@contextmanager
def instrument(recorder: Recorder) -> Iterator[None]:
    """Feed the recorder from `sys.settrace` and `CallHooks`."""
    project, plain_get_code = recorder.project, SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        keep_listening()
        source = project.source(loader.path)
        return hooks.compile(source, loader.path) if source else plain_get_code(loader, name)

    def compile_script(text: bytes, filename: str, mode: str) -> object:
        keep_listening()
        source = project.source(filename)
        return hooks.compile(source, filename) if source else compile(text, filename, mode, dont_inherit=True)

    def on_call(frame: FrameType, _event: str, _argument: object) -> Any:
        if frame.f_globals is own_globals:
            return None
        if is_first_entry(frame):
            recorder.started(frame)
        entry = project.codes.get(id(frame.f_code))
        if entry and project.facts.journal and entry.scope.source not in hooks.compiled:
            unseen = "so its calls of built-ins, libraries and generators were not seen"
            project.facts.add("warning", f"a child process ran {entry.scope.source.path} itself, {unseen}; {REMEDY}")
        return on_line if entry else None

    def on_line(frame: FrameType, event: str, argument: object) -> Any:
        if recorder.types:
            has_returned = event == "return" and dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN_")
            recorder.types.look(frame, event == "return", argument if has_returned else ABSENT)
        if event == "line":
            recorder.at_line(frame.f_code, frame.f_lineno or 0)
        return on_line

    def on_profile(frame: FrameType, event: str, argument: object) -> None:
        if event == "call" and sys.gettrace() is not on_call:
            on_call(frame, event, argument)
        if id(frame.f_code) in project.codes:
            on_line(frame, event, argument)

    def keep_listening() -> None:
        """Coverage or a debugger may take the trace function. The profiler's hook gives all but the lines."""
        if sys.gettrace() is not on_call:
            cause = "the program called sys.settrace, as coverage does, or overflowed the stack"
            project.facts.add("warning", f"tracing of lines stopped early: {cause}; {REMEDY}")
            if sys.getprofile() is None and not is_over:
                sys.setprofile(on_profile)

    own_globals, previous, hooks, is_over = globals(), sys.gettrace(), CallHooks(recorder, keep_listening), False
    vars(builtins)[hooks.NAME] = hooks
    vars(runpy)["compile"] = compile_script
    SourceFileLoader.get_code = get_code  # type: ignore[assignment, method-assign]
    threading.settrace(on_call)
    sys.settrace(on_call)
    try:
        yield
    finally:
        is_over = True
        keep_listening()
        if sys.getprofile() is on_profile:
            sys.setprofile(None)
        sys.settrace(previous)
        threading.settrace(previous)  # type: ignore[arg-type, unused-ignore]
        del SourceFileLoader.get_code, vars(runpy)["compile"]


@contextmanager
def listening(recorder: Recorder) -> Iterator[None]:
    # Before 3.12.3, `sys.monitoring` does not report `f(*arguments)`.
    with (monitor if sys.version_info >= (3, 12, 3) else instrument)(recorder):
        gc.callbacks.append(recorder.collecting)
        try:
            yield
        finally:
            gc.callbacks.remove(recorder.collecting)


# Child processes.

# Any Python may run this, 2.7 included. It then makes way for the `sitecustomize` that it hides.
START_UP = """\
import json, os, sys
folder = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [path for path in sys.path if os.path.abspath(path) != folder]
own = sys.modules.pop("sitecustomize")
try:
    import importlib.util
    spec = importlib.util.spec_from_file_location("callscope_child", {tracer!a})
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    sys.modules[spec.name].trace_child(folder, *{settings!a})
except Exception as error:
    warning = "a child process, on Python %s, was not traced: %s" % (sys.version.split()[0], error)
    with open(os.path.join(folder, "%d.journal" % os.getpid()), "a") as journal:
        journal.write(json.dumps(["warning", warning]) + "\\n")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = own
"""
PYTHON = re.compile(r"(^|[\s/\\])(python|pypy)[\d.]*[tw]?(\.exe)?(?=[\s\"']|$)[\"']?(?P<rest>.*)", re.IGNORECASE)
ISOLATED = re.compile(r"(\s+(-[XW]\s*\S+|-[bBdiOPqsuv]+))*\s+-[bBdiOPqsuv]*[IES]")


class Children:
    """The journals of a run's child processes. A forked one inherits the recorder, and a new Python loads its own."""

    def __init__(self, folder: Path, recorder: Recorder) -> None:
        self.folder = folder
        self.recorder = recorder

    def follow(self) -> None:
        import subprocess  # a host without processes has no use for it

        launcher: Any = subprocess.Popen
        plain = launcher._execute_child

        def execute(process: object, words: Any, program: Any, *others: Any) -> object:
            *before, environment = others[:5]
            return plain(process, words, program, *before, self._prepare(words, environment), *others[5:])

        launcher._execute_child = execute
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self.keep_journal)

    def announce(self) -> None:
        """Has each new Python call `trace_child` as it starts."""
        project = self.recorder.project
        paths = str(project.root), str(project.script or ""), list(map(str, project.libraries))
        start_up = START_UP.format(tracer=os.path.abspath(__file__), settings=(*paths, bool(self.recorder.types)))
        (self.folder / "sitecustomize.py").write_text(start_up, encoding="ascii")
        os.environ["PYTHONPATH"] = self._search_path(os.environ)

    def keep_journal(self) -> None:
        self.recorder.facts.journal = self.folder / f"{os.getpid()}.journal"

    def collect(self) -> None:
        for journal in sorted(self.folder.glob("*.journal")):
            # A child that still runs may be half-way through its last line.
            for line in journal.read_bytes().split(b"\n")[:-1]:
                self.recorder.facts.add(*json.loads(line))

    def _search_path(self, environment: Mapping[str, str]) -> str:
        others = os.fsdecode(environment.get("PYTHONPATH", "")).split(os.pathsep)
        return os.pathsep.join(dict.fromkeys([str(self.folder), *filter(None, others)]))

    def _prepare(self, words: Any, given: Mapping[str, str] | None) -> Mapping[str, str] | None:
        """The environment for a command. A Python must find the start-up code, or the run is not whole."""
        command = " ".join(map(os.fsdecode, [words] if isinstance(words, (str, bytes, os.PathLike)) else words))
        python = PYTHON.search(command)
        if not python:
            return given
        if ISOLATED.match(python["rest"]):
            self.recorder.facts.add("warning", "a child process was not traced, since its Python had -I, -E or -S")
        environment = os.environ if given is None else given
        return {**environment, "PYTHONPATH": self._search_path(environment)}


CHILD_SESSION = ExitStack()


def trace_child(folder: str, root: str, script: str, libraries: list[str], with_types: bool) -> None:
    """Records a Python that the program has started, until it ends."""
    project = Project(Path(root), Path(script) if script else None, list(map(Path, libraries)))
    children = Children(Path(folder), Recorder(project, with_types))
    children.keep_journal()
    children.follow()
    sys.dont_write_bytecode = True
    forget_own_imports([root, os.path.dirname(script) or root])
    CHILD_SESSION.enter_context(listening(children.recorder))
    atexit.register(CHILD_SESSION.close)


def forget_own_imports(folders: list[str]) -> None:
    """The tracer's imports must not hide a module of the program, such as its own `token.py`."""
    for name in list(sys.modules) if __name__ == "__main__" else TRACER_IMPORTS:
        spec = PathFinder.find_spec(name.partition(".")[0], folders)
        if spec and spec.origin and name != "__main__":
            sys.modules.pop(name, None)


# Running the program.


class Outcome(NamedTuple):
    exit_code: int
    error: dict[str, str] | None = None


class Program:
    """A script, or a module to run as `python -m` does, and the project that it belongs to."""

    def __init__(self, path: str, arguments: Sequence[str], package: str | None, libraries: Sequence[str]) -> None:
        given = Path(path).resolve()
        if not given.exists():
            raise UsageError(f"{path} does not exist")
        for folder in (*libraries, package or "."):
            if not os.path.isdir(folder):
                raise UsageError(f"{folder} is not a folder")
        self.folder = given if given.is_dir() else given.parent
        self.libraries = [Path(library).resolve() for library in libraries]
        self.root = Path(package).resolve() if package else self.folder
        while not package and (self.root / "__init__.py").exists() and self.root.name:
            self.root = self.root.parent
        self.script: Path | None = None
        if list(arguments[:1]) == ["-m"]:
            if len(arguments) < 2:
                raise UsageError("-m needs the name of a module, as in -m pytest")
            self.argv = list(arguments[1:])
            if self.argv[0] == "pytest":
                # pytest's own loader would move the calls in assertions, and bypass `CallHooks`.
                self.argv.insert(1, "--assert=plain")
        else:
            self.script = given / "main.py" if given.is_dir() else given
            if not self.script.is_file():
                raise UsageError(f"{path} has no main.py; name a script, or a module with -m")
            if not self.script.is_relative_to(self.root):
                raise UsageError(f"{path} is not inside the package folder {package}")
            self.argv = [str(self.script), *arguments]

    @contextmanager
    def environment(self, project: Project) -> Iterator[None]:
        """Set the interpreter up as for a fresh run, and put it back for the next one."""
        saved = sys.argv, sys.path[:], sys.dont_write_bytecode, os.getcwd(), dict(sys.modules)
        src = self.root / "src"
        sources = [src] if src.is_dir() and not (src / "__init__.py").exists() else []
        folders = [str(path) for path in (self.folder, self.root, *sources, *self.libraries)]
        sys.path[:0] = dict.fromkeys(folders)
        sys.path_importer_cache.clear()
        sys.argv, sys.dont_write_bytecode = self.argv[:], True
        forget_own_imports(folders)
        sys.modules["__main__"] = ModuleType("__main__")
        if self.script is None:
            os.chdir(self.folder)
        try:
            yield
        finally:
            sys.argv, sys.path[:], sys.dont_write_bytecode, directory, modules = saved
            os.chdir(directory)
            tops = {source.module.name.partition(".")[0] for source in project.sources.values()}
            tops |= {Path(source.path).parts[0] for source in project.sources.values()}
            tops |= {path.stem for library in self.libraries for path in library.iterdir()}
            for name in [name for name in sys.modules if name.partition(".")[0] in tops]:
                del sys.modules[name]
            sys.modules.update(modules)

    def run(self) -> Outcome:
        try:
            if self.script is None:
                runpy.run_module(self.argv[0], run_name="__main__", alter_sys=True)
            else:
                main = vars(sys.modules["__main__"])
                main.update(__file__=str(self.script), __builtins__=builtins)
                code = SourceFileLoader("__main__", str(self.script)).get_code("__main__")
                exec(code or "", main)  # noqa: S102 - running the program is the job
        except SystemExit as request:
            if request.code is None or isinstance(request.code, int):
                return Outcome(int(request.code or 0))
            print(request.code, file=sys.stderr)
            return Outcome(1)
        except BaseException as error:  # noqa: BLE001 - whatever it raises, its edges are kept
            return Outcome(1, report(error, self.root))
        return Outcome(0)


def report(error: BaseException, root: Path) -> dict[str, str]:
    """Print a traceback as Python would without the tracer."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_name != "<module>":
        frames = frames.tb_next
    summary = traceback.TracebackException(type(error), error, frames)
    chain = [summary]
    for link in chain:  # grows as it goes
        link.stack[:] = programs_frames(link.stack, root)
        others = (link.__cause__, link.__context__, *(getattr(link, "exceptions", None) or ()))
        chain.extend(other for other in others if other)
    text = "".join(summary.format())
    print(text, end="", file=sys.stderr)
    return {"type": type(error).__name__, "traceback": text}


def programs_frames(stack: Sequence[traceback.FrameSummary], root: Path) -> list[traceback.FrameSummary]:
    """An interrupt or a full stack can strike within the tracer, or within what the tracer calls."""
    kept: list[traceback.FrameSummary] = []
    is_tracers = False
    for frame in stack:
        if frame.filename in (__file__, HOST_FILE):
            is_tracers = True
            # Python hides its import machinery only where no other frame interrupts it.
            while kept and kept[-1].filename.startswith("<frozen importlib"):
                kept.pop()
        elif frame.name == "<module>" or Path(frame.filename).is_relative_to(root):
            is_tracers = False
        if not is_tracers:
            kept.append(frame)
    return kept


@contextmanager
def recording(program: Program, recorder: Recorder) -> Iterator[None]:
    with program.environment(recorder.project), listening(recorder):
        yield


def trace(
    path: str,
    arguments: Sequence[str] = (),
    package: str | None = None,
    libraries: Sequence[str] = (),
) -> dict[str, Any]:
    """Run a program in this interpreter, and return what `main` would write."""
    program = Program(path, arguments, package, libraries)
    recorder = Recorder(Project(program.root, program.script, program.libraries), with_types=False)
    with recording(program, recorder):
        outcome = program.run()
    return recorder.result(outcome)


class Command:
    """The tracer as a process. It writes the result however the program ends."""

    def __init__(self, program: Program, output: Path, with_types: bool, scratch: str | None) -> None:
        import tempfile  # only this process needs it

        self.program, self.output, self.process = program, output, os.getpid()
        self.recorder = Recorder(Project(program.root, program.script, program.libraries), with_types)
        self.children = Children(Path(tempfile.mkdtemp(prefix="callscope-", dir=scratch)).resolve(), self.recorder)
        self.session = ExitStack()
        self.outcome = Outcome(1)

    def run(self) -> None:
        self.children.announce()
        self.children.follow()
        self.session.callback(shutil.rmtree, self.children.folder, ignore_errors=True)
        self.session.callback(self.children.collect)
        with ExitStack() as unless_started:
            unless_started.push(self.session)
            self.session.enter_context(recording(self.program, self.recorder))
            unless_started.pop_all()
        # Registered first, so it runs last: after the program's threads and its own exit handlers.
        atexit.register(self._finish)
        self._catch_sudden_ends()
        self._catch_termination()
        self.outcome = self.program.run()

    def _finish(self) -> None:
        if os.getpid() == self.process:  # not in a fork
            if threading.current_thread() is threading.main_thread():
                for stop in (signal.SIGINT, signal.SIGTERM):
                    signal.signal(stop, signal.SIG_IGN)
            self.session.close()
            self._write(self.recorder.result(self.outcome))

    def _write(self, result: dict[str, Any]) -> None:
        self.output.write_text(json.dumps(result) + "\n", encoding="utf-8")

    def _catch_sudden_ends(self) -> None:
        """`os._exit` and `os.exec*` run no exit handler."""
        plain_exit = os._exit

        def exit_now(status: int) -> None:
            self.outcome = Outcome(status)
            self._finish()
            plain_exit(0 if os.getpid() == self.process else status)

        def replacing(plain: Callable[..., object]) -> Callable[..., object]:
            def replace(*arguments: object, **named: object) -> object:
                if os.getpid() != self.process:
                    return plain(*arguments, **named)
                self.children.collect()
                result = self.recorder.result(Outcome(0))
                warning = "the program replaced itself with os.exec, and what ran after that was not traced"
                self._write({**result, "partial": True, "warnings": [*result["warnings"], warning]})
                shutil.rmtree(self.children.folder, ignore_errors=True)
                try:
                    return plain(*arguments, **named)
                finally:  # it has failed, so the run goes on
                    self.children.folder.mkdir(mode=0o700, exist_ok=True)
                    self.children.announce()

            return replace

        vars(os).update(_exit=exit_now, execv=replacing(os.execv), execve=replacing(os.execve))

    def _catch_termination(self) -> None:
        def interrupt(*_: object) -> None:
            """A host's time limit ends the run as Ctrl-C does, with the edges so far."""
            self.outcome = Outcome(1)  # even if only its threads were left
            signal.signal(signal.SIGTERM, abandon)
            raise KeyboardInterrupt

        def abandon(*_: object) -> None:
            """The program caught the interrupt and went on."""
            try:
                sys.stdout.flush()
            finally:
                os._exit(1)

        # A fork must die of SIGTERM as it would without the tracer, even of one that is sent at once.
        def hold() -> None:
            masks[threading.get_ident()] = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])

        def release() -> None:
            if os.getpid() != self.process and signal.getsignal(signal.SIGTERM) in (interrupt, abandon):
                signal.signal(signal.SIGTERM, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_SETMASK, masks.pop(threading.get_ident()))

        masks: dict[int, set[int | signal.Signals]] = {}
        signal.signal(signal.SIGTERM, interrupt)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(before=hold, after_in_parent=release, after_in_child=release)


def main() -> None:
    parser = argparse.ArgumentParser(description="Run a Python program and record its calls.")
    parser.add_argument("path", help="a script, or a folder with main.py; with -m, the project")
    parser.add_argument("-o", "--output", required=True, help="the JSON file to write")
    parser.add_argument("--package", help="the folder that module names are relative to")
    parser.add_argument("--lib", action="append", default=[], help="a folder of libraries")
    parser.add_argument("--types", action="store_true", help="also record what each name holds")
    parser.add_argument("--scratch", help="the folder for temporary files")
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    options = parser.parse_args(words[:split])
    output = Path(options.output).resolve()
    if output.is_dir() or not os.access(output.parent, os.W_OK):
        parser.error(f"cannot write {options.output}")
    if sys.path and Path(sys.path[0]).resolve() == Path(__file__).resolve().parent:
        del sys.path[0]
    try:
        program = Program(options.path, words[split + 1 :], options.package, options.lib)
        Command(program, output, options.types, options.scratch).run()
    except UsageError as error:
        parser.error(str(error))


TRACER_IMPORTS = [name for name in sys.modules if name != "__main__"]

if __name__ == "__main__":
    main()
