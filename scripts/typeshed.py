"""Writes crate/tables/stdlib.txt from the copy of typeshed that comes with mypy.

    python3 scripts/typeshed.py

The table holds facts alone, for every version and platform at once. `crate/semantics/src/stubs.rs` has its format.
"""

from __future__ import annotations

import ast
import importlib.resources
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

TABLE = Path(__file__).parent.parent / "crate/tables/stdlib.txt"

# The models and the protocols know these.
LEFT_OUT = ("builtins", "typing", "typing_extensions", "_typeshed", "abc", "_collections_abc", "collections.abc")
# Typeshed declares these only to quiet type checkers.
PRETENDED = {"types.ModuleType.__getattr__"}
SCALARS = {"str", "bytes", "int", "float", "bool"}
SAME_AS = {"LiteralString": "str", "AnyStr": "anystr", "Self": "Self", "TypeGuard": "bool", "TypeIs": "bool"}
CONTAINERS = {
    **dict.fromkeys(["list", "Sequence", "MutableSequence"], "list"),
    **dict.fromkeys(["set", "frozenset"], "set"),
    **dict.fromkeys(["dict", "Mapping", "MutableMapping"], "dict"),
    **dict.fromkeys(["Iterator", "Iterable", "Generator"], "iter"),
    "tuple": "tuple",
}
STREAMS = {"TextIO": "io.TextIOWrapper", "BinaryIO": "io.BufferedRandom"}
# With one of these parameters, it is not an argument's type that decides between str and bytes.
TEXT_SWITCHES = {"text", "encoding", "mode", "universal_newlines"}
SPECIAL = {"__init__", "__call__", "__enter__", "__aenter__", "__getitem__", "__getattr__", "__iter__", "__next__"}
OPERATORS = {"__add__", "__sub__", "__mul__", "__truediv__", "__floordiv__", "__mod__", "__or__", "__and__"}
UNKNOWN = "?"
MAX_ALTERNATIVES = 3
MAX_HOPS = 10


@dataclass
class Definition:
    """A module, a class, or all the statements that bind one name there."""

    name: str
    module: str
    statements: list[ast.stmt] = field(default_factory=list)
    members: dict[str, Definition] = field(default_factory=dict)
    alias: str | None = None
    is_exported: bool = True
    stars: list[str] = field(default_factory=list)

    @property
    def last(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def is_module(self) -> bool:
        return self.name == self.module

    @property
    def is_class(self) -> bool:
        return any(isinstance(statement, ast.ClassDef) for statement in self.statements)

    @property
    def functions(self) -> list[ast.FunctionDef | ast.AsyncFunctionDef]:
        return [node for node in self.statements if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]

    def member(self, name: str) -> Definition:
        return self.members.setdefault(name, Definition(f"{self.name}.{name}", self.module))

    def starred(self) -> set[str]:
        """What a star import takes from a module."""
        public = {name for name, member in self.members.items() if member.is_exported and not name.startswith("_")}
        lists = self.members["__all__"].statements if "__all__" in self.members else []
        listed = {str(node.value) for it in lists for node in ast.walk(it) if isinstance(node, ast.Constant)}
        return listed & self.members.keys() or public

    def read(self, body: list[ast.stmt], package: str) -> None:
        for node in body:
            if isinstance(node, ast.If):
                self.read(node.body + node.orelse, package)
            elif isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
                self.member(node.name).statements.append(node)
                self.member(node.name).read(node.body if isinstance(node, ast.ClassDef) else [], package)
            elif isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign):
                target = node.targets[0] if isinstance(node, ast.Assign) else node.target
                self.member(ast.unparse(target)).statements.append(node)
            elif isinstance(node, ast.Import | ast.ImportFrom):
                self.read_import(node, package)

    def read_import(self, node: ast.Import | ast.ImportFrom, package: str) -> None:
        source: list[str] = []
        if isinstance(node, ast.ImportFrom):
            source = [package.rsplit(".", node.level - 1)[0]] if node.level else []
            source += [node.module] if node.module else []
        for alias in node.names:
            if alias.name == "*":
                self.stars.append(".".join(source))
                continue
            name = alias.name if alias.asname else alias.name.partition(".")[0]
            member = self.member(alias.asname or name)
            member.alias, member.is_exported = member.alias or ".".join([*source, name]), alias.asname is not None


def is_left_out(name: str) -> bool:
    return any(f"{name}.".startswith(f"{module}.") for module in LEFT_OUT)


def has_decorator(function: ast.FunctionDef | ast.AsyncFunctionDef, ending: str) -> bool:
    return any(ast.unparse(decorator).endswith(ending) for decorator in function.decorator_list)


def union(alternatives: Iterable[str]) -> list[str]:
    distinct = sorted(set(alternatives))
    return distinct if len(set(distinct) - {"None"}) <= MAX_ALTERNATIVES else [UNKNOWN]


class Typeshed:
    def __init__(self, folder: Path) -> None:
        self.modules: dict[str, Definition] = {}
        for path in sorted(folder.rglob("*.pyi")):
            parts = path.relative_to(folder).with_suffix("").parts
            name = ".".join(parts).removesuffix(".__init__")
            self.modules[name] = Definition(name, name)
            self.modules[name].read(ast.parse(path.read_bytes()).body, ".".join(parts[:-1]))
        for module in self.modules.values():
            self.expand_stars(module)
        # A class goes by the shortest name that its users can write: `io.BytesIO`, not `_io.BytesIO`.
        self.public: dict[str, str] = {}
        exported = [member for module in self.modules.values() for member in module.members.values()]
        for member in sorted(exported, key=lambda it: ("._" in f".{it.name}", it.name.count("."), bool(it.alias))):
            found = self.follow(member)
            is_own = found and found.module.lstrip("_").partition(".")[0] == member.module.partition(".")[0]
            if found and found.is_class and found.last == member.last and is_own and member.is_exported:
                self.public.setdefault(found.name, member.name)

    def expand_stars(self, module: Definition) -> None:
        while module.stars:
            if source := self.modules.get(module.stars.pop()):
                self.expand_stars(source)
                for name in source.starred() - module.members.keys():
                    module.member(name).alias = f"{source.name}.{name}"

    def find(self, dotted: str, hops: int = MAX_HOPS) -> Definition | None:
        if dotted in self.modules or "." not in dotted:
            return self.modules.get(dotted)
        start, _, last = dotted.rpartition(".")
        owner = self.find(start, hops)
        return self.follow(owner and owner.members.get(last), hops)

    def follow(self, member: Definition | None, hops: int = MAX_HOPS) -> Definition | None:
        if not member or hops == 0:
            return None
        first = member.statements[0] if member.statements else None
        if isinstance(first, ast.Assign) and isinstance(first.value, ast.Name | ast.Attribute):
            sibling = self.find(f"{member.name.rpartition('.')[0]}.{ast.unparse(first.value)}", hops - 1)
            return sibling or self.resolve(first.value, member.module, hops - 1) or member
        return self.find(member.alias, hops - 1) if member.alias and not first else member

    def resolve(self, node: ast.expr, module: str, hops: int = MAX_HOPS) -> Definition | None:
        """What a name means in a module."""
        name = ast.unparse(node.value if isinstance(node, ast.Subscript) else node)
        first, dot, rest = name.partition(".")
        own = self.follow(self.modules[module].members.get(first) or self.modules["builtins"].members.get(first), hops)
        return own and (self.find(own.name + dot + rest, hops) if rest else own)

    def name_of(self, definition: Definition) -> str:
        return self.public.get(definition.name, definition.name)

    def aliased(self, definition: Definition) -> ast.expr | None:
        """What an alias stands for, or the bound of a type variable."""
        first = definition.statements[0] if definition.statements else None
        if isinstance(first, ast.Assign) and isinstance(first.value, ast.Call):
            return next((keyword.value for keyword in first.value.keywords if keyword.arg == "bound"), None)
        is_alias = isinstance(first, ast.AnnAssign) and ast.unparse(first.annotation).endswith("TypeAlias")
        return first.value if is_alias and isinstance(first, ast.AnnAssign) else None

    def type_of(self, node: ast.expr | None, module: str, depth: int = 0) -> list[str]:
        if isinstance(node, ast.Constant) and node.value is None:
            return ["None"]
        if isinstance(node, ast.BinOp):
            return union(self.type_of(node.left, module, depth) + self.type_of(node.right, module, depth))
        found = self.resolve(node, module) if node and depth < 3 else None
        if not found:
            return [UNKNOWN]
        inner = node.slice if isinstance(node, ast.Subscript) else None
        arguments = inner.elts if isinstance(inner, ast.Tuple) else [inner] if inner else []
        if found.last == "MaybeNone":
            return ["None"]
        if aliased := self.aliased(found):
            return self.type_of(aliased, found.module, depth + 1)
        if is_left_out(found.name):
            return self.known_type(found.last, arguments, module, depth)
        return [self.name_of(found) if found.is_class and not self.is_protocol(found) else UNKNOWN]

    def known_type(self, name: str, arguments: list[ast.expr], module: str, depth: int) -> list[str]:
        if name in SCALARS or name in SAME_AS or name in STREAMS:
            return [{**SAME_AS, **STREAMS}.get(name, name)]
        if name in {"Final", "ClassVar"} and arguments:
            return self.type_of(arguments[0], module, depth)
        if name == "Literal":
            kinds = (type(item.value).__name__ if isinstance(item, ast.Constant) else UNKNOWN for item in arguments)
            return union(kind if kind in SCALARS else UNKNOWN for kind in kinds)
        if name == "IO" and arguments and ast.unparse(arguments[0]) in {"str", "bytes"}:
            return [STREAMS["TextIO" if ast.unparse(arguments[0]) == "str" else "BinaryIO"]]
        if name not in CONTAINERS or not arguments:
            return [UNKNOWN]
        items = [item for item in arguments if ast.unparse(item) != "..."][: 1 if name == "Generator" else None]
        return [f"{CONTAINERS[name]}[{','.join('|'.join(self.type_of(item, module, depth + 1)) for item in items)}]"]

    def bases(self, definition: Definition) -> Iterator[ast.expr]:
        return (base for node in definition.statements if isinstance(node, ast.ClassDef) for base in node.bases)

    def is_protocol(self, definition: Definition) -> bool:
        return any(ast.unparse(base).startswith("Protocol") for base in self.bases(definition))

    def methods_used(self, node: ast.AST | None, module: str, depth: int = 0) -> Iterator[str]:
        """The methods that a parameter of this type is there for. `*` is a parameter that takes anything."""
        if isinstance(node, ast.Name | ast.Attribute) and depth < 4 and (found := self.resolve(node, module)):
            if found.last in {"Callable", "type"}:
                yield "__call__"
            elif found.last in {"Any", "Incomplete"} or found.last in {"_T", "_P", "_Ts"}:
                yield "*"
            elif self.is_protocol(found):
                yield from (name for name, member in found.members.items() if member.functions)
            elif aliased := self.aliased(found):
                yield from self.methods_used(aliased, found.module, depth + 1)
        elif isinstance(node, ast.Subscript) and ast.unparse(node.value) == "Callable":
            yield "__call__"
        elif node:
            for child in ast.iter_child_nodes(node):
                yield from self.methods_used(child, module, depth)

    def function(self, definition: Definition) -> list[str]:
        overloads = [node for node in definition.functions if not has_decorator(node, "etter")]
        results = {it for node in overloads for it in self.type_of(node.returns, definition.module)}
        parameters = [it for node in overloads for it in ast.walk(node.args) if isinstance(it, ast.arg)]
        if {"str", "bytes"} <= results and not any(parameter.arg in TEXT_SWITCHES for parameter in parameters):
            results = results - {"str", "bytes"} | {"anystr"}
        result = "|".join(union(results))
        if any(has_decorator(node, "property") for node in overloads):
            return ["v", result]
        used = {name for parameter in parameters for name in self.methods_used(parameter.annotation, definition.module)}
        is_async = any(isinstance(node, ast.AsyncFunctionDef) for node in overloads)
        return ["f", f"await[{result}]" if is_async else result, ",".join(sorted(used))]

    def rows(self, member: Definition, name: str) -> Iterator[list[str]]:
        found = self.follow(member)
        if not found or is_left_out(found.name):
            return
        if found.is_module or found.is_class:
            if self.name_of(found) != name:
                yield [name, "=", self.name_of(found)]
            elif found.is_class:
                yield from self.class_rows(found, name)
        elif found.functions:
            yield [name, *self.function(found)]
        elif isinstance(first := found.statements[0], ast.AnnAssign) and not self.aliased(found):
            declared = self.type_of(first.annotation, found.module)
            # A module's constant says nothing that a call could use.
            if name.rpartition(".")[0] not in self.modules or any("." in alternative for alternative in declared):
                yield [name, "v", "|".join(declared)]
        elif name.rpartition(".")[0] not in self.modules:
            yield [name, "v", UNKNOWN]

    def class_rows(self, definition: Definition, name: str) -> Iterator[list[str]]:
        bases = []
        for base in self.bases(definition):
            found = self.resolve(base, definition.module)
            if not found or found.last not in {"Generic", "Protocol", "ABC", "object"}:
                bases.append(self.name_of(found) if found and not is_left_out(found.name) else UNKNOWN)
        yield [name, "c", ",".join(dict.fromkeys(bases))]
        for last, member in definition.members.items():
            if (not last.startswith("__") or last in SPECIAL | OPERATORS) and f"{name}.{last}" not in PRETENDED:
                yield from self.rows(member, f"{name}.{last}")

    def table(self) -> str:
        rows = []
        for name, module in self.modules.items():
            if not is_left_out(name):
                rows.append([name, "m"])
                for last, member in module.members.items():
                    is_wanted = member.is_class or (member.is_exported and not last.startswith("_"))
                    if is_wanted and member.name not in self.modules:
                        rows.extend(self.rows(member, member.name))
        return "".join(sorted({" ".join(row).rstrip() + "\n" for row in rows}))


def generate() -> str:
    return Typeshed(Path(str(importlib.resources.files("mypy")), "typeshed", "stdlib")).table()


if __name__ == "__main__":
    TABLE.write_text(generate(), encoding="utf-8", newline="\n")
