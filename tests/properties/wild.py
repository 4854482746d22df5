"""Programs from a grammar of Python. They parse and mean nothing: so few names tie the values in knots."""

import random
import re
import sys

SPECIAL = """init new call get set getattr getattribute setattr getitem setitem iter next enter exit add radd iadd eq lt
bool len hash str repr await aiter anext aenter missing init_subclass set_name class_getitem post_init"""
LIBRARY = """map filter sorted zip iter next list dict set tuple type super getattr setattr isinstance property
staticmethod classmethod vars len str max sum print Exception object functools.partial functools.wraps functools.reduce
functools.singledispatch functools.cached_property collections.defaultdict collections.namedtuple itertools.chain
contextlib.contextmanager dataclasses.dataclass typing.cast typing.Protocol enum.Enum copy.copy os.path.join"""
BUILT_IN_ATTRIBUTES = "append pop get items update setdefault send format join setter register __class__ __dict__"

# A choice that is listed twice is twice as likely. Deep in a program, only a rule's first two are taken.
GRAMMAR = {
    "NAME": ["a_1", "b_2", "c_3", "D_4", "E_5", "f_6"],
    "FIELD": ["NAME", "NAME", "NAME", "NAME", "NAME", "SPECIAL", "BUILT"],
    "METHOD": ["NAME", "SPECIAL"],
    "SPECIAL": [f"__{name}__" for name in SPECIAL.split()] + ["__init__", "__call__"] * 4,
    "BUILT": BUILT_IN_ATTRIBUTES.split(),
    "LIBRARY": LIBRARY.split(),
    "MODULE": ["main", "module_7", "package_8", "package_8.module_9"],
    "CONSTANT": ["0", "'NAME'", "1", "(-1)", "None", "True", "...", "''", "b'0'", "2.5", "99999999999999999999"],
    "PRIMARY": [
        *("NAME", "NAME", "NAME", "NAME", "self", "self.FIELD", "PRIMARY.FIELD", "PRIMARY.FIELD", "PRIMARY[INDEX]"),
        *("CALL", "CALL", "(VALUE)", "LIBRARY", "MODULE.NAME", "super().METHOD"),
    ],
    "CALL": ["NAME()", "NAME(NAME)", "PRIMARY(ARGUMENTS)", "PRIMARY.FIELD(ARGUMENTS)", "LIBRARY(ARGUMENTS)"],
    "INDEX": ["CONSTANT", "CONSTANT", "VALUE", "CONSTANT:", ":VALUE", "::-1", "VALUE, VALUE"],
    "ARGUMENTS": [
        *("", "VALUE", "VALUE", "VALUE, VALUE", "VALUE, 'NAME', VALUE", "*PRIMARY", "VALUE, NAME=VALUE"),
        *("*PRIMARY, VALUE, **PRIMARY", "VALUE, key=VALUE", "*rest, **named"),
    ],
    "OPERATOR": ["+", "*", "|", "%", "@", "-", "==", "<", "in", "is not", "and", "or"],
    "LOOP": ["for TARGET in PRIMARY", "for NAME in PRIMARY if PRIMARY", "LOOP LOOP", "async for NAME in PRIMARY"],
    "VALUE": [
        *("NAME", "NAME", "PRIMARY", "PRIMARY", "PRIMARY", "CALL", "CALL", "CALL", "CONSTANT", "CONSTANT"),
        *("[VALUE, VALUE]", "(VALUE, *PRIMARY)", "{VALUE}", "{VALUE: VALUE, **PRIMARY}", "[]", "{'NAME': VALUE}"),
        *("(lambda PARAMETERS: VALUE)", "PRIMARY OPERATOR PRIMARY", "(not PRIMARY)", "(-PRIMARY)", "(NAME := VALUE)"),
        *("(VALUE if TEST else VALUE)", "[VALUE LOOP]", "(VALUE LOOP)", "{VALUE: VALUE LOOP}", "(yield VALUE)"),
        *("(yield from PRIMARY)", "(await PRIMARY)", 'f"{NAME.FIELD!r} {NAME():{NAME}}"', "NAME < PRIMARY <= NAME"),
    ],
    "TEST": ["VALUE", "isinstance(NAME, NAME)", "not isinstance(NAME, (NAME, LIBRARY))", "NAME is None", "True"],
    "TARGET": ["NAME", "NAME", "NAME", "self.FIELD", "PRIMARY.FIELD", "PRIMARY[INDEX]", "(TARGET, TARGET)", "[*NAME]"],
    "TYPE": [
        "NAME",
        "'NAME'",
        "list[TYPE]",
        "NAME | None",
        "typing.Callable[[TYPE], TYPE]",
        "type[NAME]",
        "NAME[TYPE]",
    ],
    "PARAMETERS": ["", "NAME", "self", "a_1, b_2=VALUE", "*rest, **named", "c_3, /, D_4=VALUE, *, f_6=VALUE"],
    "SIGNATURE": ["(PARAMETERS)", "(self, NAME)", "(self, *rest, **named)", "(self, NAME: TYPE) -> TYPE"],
    "BASES": ["", "(NAME)", "(PRIMARY, PRIMARY)", "(LIBRARY)", "(metaclass=NAME)", "(*PRIMARY, NAME=VALUE)"],
    "DECORATORS": ["", "", "", "", "@PRIMARY\n", "@LIBRARY\n", "@NAME\nDECORATORS"],
    "FUNCTION": ["DECORATORSdef NAME SIGNATURE:BLOCK"] * 4 + ["DECORATORSasync def NAME SIGNATURE:BLOCK"],
    "MEMBER": ["DECORATORSdef METHOD SIGNATURE:BLOCK", "NAME: TYPE = VALUE", "MEMBER\nMEMBER", "MEMBER\nMEMBER"],
    "CLASS": ["DECORATORSclass NAME BASES:MEMBERS"],
    "IMPORT": [
        *("import MODULE", "from MODULE import NAME", "from MODULE import *", "import MODULE as NAME"),
        *("from . import NAME", "from .module_9 import NAME as NAME", "__all__ = ['NAME', 'NAME']"),
    ],
    "STATEMENT": [
        *("CALL", "return VALUE", "CALL", "CALL", "return VALUE", "TARGET = VALUE", "TARGET = VALUE", "NAME = VALUE"),
        *("TARGET = TARGET = VALUE", "NAME += VALUE", "PRIMARY.FIELD |= VALUE", "NAME: TYPE = VALUE", "IMPORT"),
        *("del NAME, PRIMARY.FIELD, PRIMARY[INDEX]", "raise VALUE", "raise", "raise CALL from NAME", "assert TEST"),
        *("global NAME", "nonlocal NAME", "break", "continue", "FUNCTION", "CLASS", "if TEST:BLOCK"),
        *("if TEST:BLOCK\nelif TEST:BLOCK\nelse:BLOCK", "while TEST:BLOCK", "for TARGET in VALUE:BLOCK\nelse:BLOCK"),
        *("with PRIMARY as TARGET, PRIMARY:BLOCK", "async with PRIMARY:BLOCK", "async for NAME in VALUE:BLOCK"),
        *("try:BLOCK\nexcept PRIMARY as NAME:BLOCK", "try:BLOCK\nexcept:BLOCK\nelse:BLOCK\nfinally:BLOCK"),
    ],
    "PATTERN": [
        *("NAME", "'NAME'", "[PATTERN, *NAME]", "{'NAME': PATTERN, **NAME}", "NAME(PATTERN, NAME=PATTERN)"),
        *("(PATTERN | PATTERN)", "([PATTERN] as NAME)", "NAME.NAME", "None"),
    ],
    "CASE": ["case PATTERN:BLOCK", "case PATTERN if TEST:BLOCK"],
    "TOP": ["FUNCTION", "FUNCTION", "CLASS", "CLASS", "STATEMENT", "NAME = VALUE", "CALL", "CALL", "IMPORT"],
}
# `rewrite.py` has to parse what is generated.
NEWER = {
    (3, 10): ["match PRIMARY:CASES"],
    (3, 11): ["try:BLOCK\nexcept* PRIMARY as NAME:BLOCK"],
    (3, 12): ["type NAME = TYPE", "def NAME[E_5: TYPE](NAME: E_5):BLOCK"],
}
GRAMMAR["STATEMENT"] += [rule for version, rules in NEWER.items() if sys.version_info >= version for rule in rules]
BODIES = {"BLOCK": "STATEMENT", "MEMBERS": "MEMBER", "CASES": "CASE"}
SYMBOL = re.compile("|".join(sorted([*GRAMMAR, *BODIES], key=len, reverse=True)))
WORDS = ("NAME", "SPECIAL", "BUILT", "LIBRARY", "MODULE", "CONSTANT", "OPERATOR")
HEADER = "import collections, contextlib, copy, dataclasses, enum, functools, itertools, os, typing\n"


def wild(seed):
    choices = random.Random(seed)

    def expand(symbol, depth):
        if symbol in BODIES:
            body = "".join("\n" + expand(BODIES[symbol], depth) for _ in range(choices.randint(1, 3)))
            return body.replace("\n", "\n    ")
        rules = GRAMMAR[symbol] if depth > 0 or symbol in WORDS else GRAMMAR[symbol][:2]
        return SYMBOL.sub(lambda inner: expand(inner[0], depth - 1), choices.choice(rules))

    sizes = {"main.py": 12, "module_7.py": 4, "package_8/__init__.py": 2, "package_8/module_9.py": 4}
    return {
        path: HEADER + "".join(expand("TOP", choices.randint(3, 6)) + "\n" for _ in range(choices.randint(1, most)))
        for path, most in sizes.items()
    }
