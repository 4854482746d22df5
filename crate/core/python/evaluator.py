"""Evaluates expressions over libraries and constants, for the hybrid analysis of `andersen`.

A question is the text of an expression in which every name is a module:

    re.compile("p").match("p abcd")     ->   {"outcome": "value", "type": "re.Match", ...}

It is walked, never given to `eval`, so each name and attribute is checked before it is used. No object is kept from
one question to the next. The host limits the time, and stops this process if it must.

This file needs only the standard library of Python 3.9, so that a host can carry it as a string.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import io
import json
import operator
import os
import pkgutil
import sys
import types
import warnings
from collections.abc import Callable, Sequence
from importlib.machinery import BuiltinImporter, ModuleSpec, PathFinder
from typing import Any

# What has no side effects, and calls nothing by name. docs/algorithms.md repeats this list.
WHOLE_MODULES = (
    "base64 binascii bisect cmath colorsys datetime fnmatch fractions hashlib heapq html ipaddress itertools json math "
    "re statistics struct textwrap unicodedata urllib.parse zlib"
)
PARTS_OF_MODULES = {
    "builtins": "abs all any ascii bin bool bytearray bytes chr complex dict divmod enumerate filter float format "
    "frozenset hex int isinstance iter len list map max min next oct ord pow range repr reversed round set slice "
    "sorted str sum tuple zip",
    "collections": "ChainMap Counter OrderedDict defaultdict deque",
    "decimal": "Decimal",
    "os.path": "basename dirname isabs join normpath split splitext",
    "pathlib": "PurePath PurePosixPath PureWindowsPath",
    "string": "Template ascii_letters ascii_lowercase ascii_uppercase capwords digits hexdigits punctuation whitespace",
    "uuid": "UUID",
}
EXCEPTIONS = [
    name for name, value in vars(builtins).items() if isinstance(value, type) and issubclass(value, Exception)
]
LISTED = [
    *WHOLE_MODULES.split(),
    *(f"{module}.{name}" for module, names in PARTS_OF_MODULES.items() for name in names.split()),
    *(f"builtins.{name}" for name in EXCEPTIONS),
]

# Each of these leads to the whole interpreter.
DOORS = (types.ModuleType, types.FrameType, types.CodeType, types.TracebackType)
MEMORY_LIMIT = 2**30

OPERATORS: dict[type, Callable[..., object]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.MatMult: operator.matmul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
}
FUNCTIONS = (types.FunctionType, types.BuiltinFunctionType, types.MethodType, types.MethodDescriptorType)
BUILTIN_TYPES: dict[type, str] = {cls: f"<**Py{cls.__name__.title()}**>" for cls in (str, list, dict, set, tuple)}


class Refused(Exception):
    """The expression leaves the list."""


class Absent(Exception):
    """The object can never have this attribute."""


class Evaluator:
    def __init__(self, added: Sequence[str] = ()) -> None:
        self.listed = sorted([*LISTED, *added], key=len, reverse=True)
        self.is_certain = True

    def answer(self, question: str) -> dict[str, Any]:
        self.is_certain = True
        try:
            with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                value = self._evaluate(ast.parse(question, mode="eval").body)
                return {"outcome": "value", "certain": self.is_certain, **describe(value)}
        except Refused:
            return {"outcome": "refused"}
        except Absent:
            return {"outcome": "absent"}
        except (Exception, SystemExit):
            return {"outcome": "raised"}

    def _evaluate(self, node: ast.expr) -> Any:
        if path := dotted_name(node):
            return self._listed(path)
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.Attribute):
            return self._attribute(self._evaluate(node.value), node.attr)
        if isinstance(node, ast.Slice):
            return slice(*(part and self._evaluate(part) for part in (node.lower, node.upper, node.step)))
        if isinstance(node, ast.Call) and dotted_name(node.func) == "literal":
            return ast.literal_eval(f"({self._evaluate(node.args[0])}\n)")
        if isinstance(node, ast.Call):
            callee, arguments = self._evaluate(node.func), [self._operand(part) for part in node.args]
            result = callee(*arguments, **{str(part.arg): self._operand(part.value) for part in node.keywords})
        elif isinstance(node, ast.Subscript):
            result = self._operand(node.value)[self._evaluate(node.slice)]
        elif isinstance(node, ast.BinOp):
            result = OPERATORS[type(node.op)](self._operand(node.left), self._operand(node.right))
        elif isinstance(node, ast.UnaryOp) and type(node.op) in OPERATORS:
            result = OPERATORS[type(node.op)](self._operand(node.operand))
        else:
            raise Refused
        if isinstance(node, ast.Call) and is_mutable(getattr(callee, "__self__", None)):
            self.is_certain = False
        return checked(result)

    def _operand(self, node: ast.expr) -> Any:
        """The program may have changed a mutable object since it was made, unless it is written in this very place."""
        value = self._evaluate(node)
        if is_mutable(value) and not (isinstance(node, ast.Call) and dotted_name(node.func) == "literal"):
            self.is_certain = False
        return value

    def _listed(self, path: str) -> Any:
        entry = next((entry for entry in self.listed if f"{path}.".startswith(f"{entry}.")), None)
        if entry is None:
            raise Refused
        value = pkgutil.resolve_name(entry)
        for name in path[len(entry) :].split(".")[1:]:
            value = member(value, name) if isinstance(value, types.ModuleType) else self._attribute(value, name)
        return value

    def _attribute(self, owner: object, name: str) -> Any:
        if name.startswith("_") or isinstance(owner, DOORS):
            raise Refused
        if not hasattr(owner, name):
            raise AttributeError(name) if hasattr(owner, "__dict__") else Absent
        # A metaclass's methods, such as `register`, change the class for everyone.
        if isinstance(owner, type) and name not in dir(owner):
            raise Refused
        value = checked(getattr(owner, name))
        if is_mutable(owner) and not callable(value):
            self.is_certain = False
        return value


def dotted_name(node: ast.expr) -> str | None:
    if isinstance(node, ast.Attribute) and (owner := dotted_name(node.value)):
        return f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else None


def checked(value: object) -> object:
    if isinstance(value, DOORS):
        raise Refused
    return value


def is_mutable(value: object) -> bool:
    return type(value).__hash__ is None


def member(module: types.ModuleType, name: str) -> object:
    """What a module offers as its own: not what it merely imports, nor a submodule, which must be listed itself."""
    if name.startswith("_") or not hasattr(module, name):
        raise Refused
    value = checked(getattr(module, name))
    if hasattr(module, "__all__"):
        is_own = name in module.__all__
    else:
        home = getattr(value, "__module__", None) or module.__name__
        is_own = public(home).partition(".")[0] == module.__name__.partition(".")[0]
    if not is_own:
        raise Refused
    return value


# Names, as the call graph and the tracer have them.


def public(module: str) -> str:
    return ".".join(part for part in module.lstrip("_").split(".") if not part.startswith("_"))


def class_name(cls: type) -> str:
    module = public(cls.__module__)
    return cls.__qualname__ if module == "builtins" else f"{module}.{cls.__qualname__}"


def describe(value: object) -> dict[str, str]:
    if isinstance(value, (type, *FUNCTIONS)):
        return {"type": "type" if isinstance(value, type) else "callable", "callee": callee_name(value)}
    name = "None" if value is None else class_name(type(value))
    return {"type": "iterator" if "." not in name and name.endswith("iterator") else name}


def callee_name(function: Any) -> str:
    receiver = getattr(function, "__self__", getattr(function, "__objclass__", None))
    if isinstance(function, type) or receiver is None or isinstance(receiver, types.ModuleType):
        return graph_name(function)
    cls = receiver if isinstance(receiver, type) else type(receiver)
    owner = next((base for base in cls.__mro__ if function.__name__ in vars(base)), cls)
    return f"{BUILTIN_TYPES.get(owner) or graph_name(owner)}.{function.__name__}"


def graph_name(definition: Any) -> str:
    module = public(definition.__module__ or "builtins")
    return f"{'<builtin>' if module == 'builtins' else module}.{definition.__qualname__}"


# As a process of its own.


class ProjectBlocker:
    """The project may be installed in this Python, where a library could import it."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = set(names)

    def find_spec(self, name: str, path: Sequence[str] | None, _target: object = None) -> ModuleSpec | None:
        if name not in self.names:
            return None
        standard = os.path.dirname(os.__file__)
        folders = [standard, *(folder for folder in sys.path if folder.endswith(("lib-dynload", "DLLs")))]
        spec = BuiltinImporter.find_spec(name) or PathFinder.find_spec(name, folders)
        if spec is None:
            raise ImportError(f"{name} is a part of the project, which is never evaluated")
        return spec


def limit_memory() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))


def main() -> None:
    """Reads lines of JSON: the settings, to which it answers null or a complaint, and then the questions."""
    questions, answers = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    settings = json.loads(questions.readline())
    sys.meta_path.insert(0, ProjectBlocker(settings["project"]))
    complaint = None
    for name in settings["added"]:
        try:
            pkgutil.resolve_name(name)
        except Exception as error:
            complaint = f"cannot import {name}: {error}"
    # Numerical libraries reserve far more than they use.
    if not settings["added"]:
        limit_memory()
    print(json.dumps(complaint), file=answers, flush=True)
    evaluator = Evaluator(settings["added"])
    for line in questions:
        print(json.dumps(evaluator.answer(json.loads(line))), file=answers, flush=True)


if __name__ == "__main__":
    main()
