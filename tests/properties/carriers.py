"""Sends a value through random features of Python, nested in each other, so that a lost flow is a lost call."""

import inspect
import re
import sys
from pathlib import Path

LETTER = re.compile(r"(?<![A-Za-z0-9])[A-Za-z](?![A-Za-z0-9_])")
# A use keeps these to itself, even where a shared definition has the same letter.
VARIABLES = "gotvw"
DEFINED = re.compile(r"(?:async def |def |class |(?=\w+ =))(\w+)")


def read_carriers():
    sections = (Path(__file__).parent / "carriers.txt").read_text(encoding="utf-8").split("\n## ")[1:]
    named = dict(section.strip().split("\n", 1) for section in sections)
    return {title: text for title, text in named.items() if sys.version_info >= (3, 10) or "match" not in title}


CARRIERS = read_carriers()


class Carriers:
    def __init__(self, writer):
        self.writer, self.random = writer, writer.random
        # A few to a program, so that each is used several times.
        self.titles = self.random.sample(list(CARRIERS), self.random.choice([2, 5, 20]))
        self.shared = {}

    def carry(self, value, depth):
        """Writes some statements, and gives an expression for the value, to be evaluated once."""
        if self.writer.chance(0.12):
            return self.through_arguments(value, depth)
        title = self.random.choice(self.titles)
        definitions, _, use = CARRIERS[title].rpartition("--\n")
        letters = dict.fromkeys(LETTER.findall(CARRIERS[title]))
        names = {letter: self.writer.name(letter) for letter in letters}
        if definitions:
            names.update(self.define(title, definitions, names, depth))
        *statements, result = LETTER.sub(lambda letter: names[letter[0]], use).splitlines()
        self.write(statements, value, depth)
        return self.filled(result, value, depth)

    def define(self, title, definitions, names, depth):
        """Gives how each name of the definitions is spelled where they are used."""
        writer = self.writer
        own = {letter: names[letter] for letter in LETTER.findall(definitions)}
        lines = LETTER.sub(lambda letter: own[letter[0]], definitions).splitlines()
        module, shared = self.shared.get(title, (None, None))
        if module not in writer.importable() or writer.chance(0.2):
            if not writer.importable() or writer.chance(0.4):
                self.write(lines, None, depth)
                return own
            module, shared = self.random.choice(writer.importable()), own
            with writer.at_top_of(module):
                self.write(lines, None, depth)
            self.shared[title] = module, shared
        defined = {match[1] for match in map(DEFINED.match, definitions.splitlines()) if match}
        shared = {letter: name for letter, name in shared.items() if letter in defined or letter not in VARIABLES}
        return {letter: writer.imported(module, name) if letter in defined else name for letter, name in shared.items()}

    def write(self, lines, value, depth):
        for line in lines:
            with self.writer.indented(line[: -len(line.lstrip())]):
                self.writer.write(self.filled(line.lstrip(), value, depth))

    def filled(self, line, value, depth):
        def further(part):
            return self.carry(part[1], depth - 1) if depth and self.writer.chance(0.3) else part[1]

        return re.sub("«(.*?)»", further, line.replace("OTHER", "(lambda: None)")).replace("$", str(value))

    def through_arguments(self, value, depth):
        """A random signature and a random call that fits it. Python says which parameter gets the value."""
        writer, function = self.writer, self.writer.name("function")
        while True:
            signature, positional, keywords = self.signature_and_call()
            try:
                bound = signature.bind(*positional, **keywords).arguments
            except TypeError:
                continue
            if bound:
                break
        places = {}
        for name, held in bound.items():
            if isinstance(held, str):
                places[held] = name
            else:
                pairs = held.items() if isinstance(held, dict) else enumerate(held)
                places.update({argument: f"{name}[{key!r}]" for key, argument in pairs})
        chosen = self.random.choice(list(places))
        with writer.block(f"def {function}{signature}"):
            self.write([f"return «{places[chosen]}»"], None, depth)

        def spelled(argument):
            return "$" if argument == chosen else "OTHER"

        arguments = [spelled(argument) for argument in positional]
        start, end = sorted(self.random.randint(0, len(arguments)) for _ in range(2))
        if writer.chance(0.5):
            arguments[start:end] = [f"*[{', '.join(arguments[start:end])}]"]
        for name, argument in keywords.items():
            arguments.append(self.random.choice(["{}={}", "**{{'{}': {}}}"]).format(name, spelled(argument)))
        return self.filled(f"«{function}»({', '.join(arguments)})", value, depth)

    def signature_and_call(self):
        kinds, writer, parameters, has_default = inspect.Parameter, self.writer, [], False
        most = {kinds.POSITIONAL_ONLY: 1, kinds.POSITIONAL_OR_KEYWORD: 2, kinds.VAR_POSITIONAL: 1}
        for kind, count in (most | {kinds.KEYWORD_ONLY: 2, kinds.VAR_KEYWORD: 1}).items():
            for _ in range(self.random.randint(0, count)):
                has_default |= writer.chance(0.3)
                is_plain = not has_default or kind in (kinds.VAR_POSITIONAL, kinds.VAR_KEYWORD)
                parameters.append(kinds(writer.name("p"), kind, default=kinds.empty if is_plain else None))
        names = [each.name for each in parameters if each.kind != kinds.POSITIONAL_ONLY] + [writer.name("p")]
        positional = [str(index) for index in range(self.random.randint(0, 4))]
        return inspect.Signature(parameters), positional, {name: name for name in names if writer.chance(0.4)}
