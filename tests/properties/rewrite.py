"""Writes a generated program in other ways that mean the same."""

import ast
import re

GENERATED_NAME = re.compile(r"[A-Za-z]+_\d+\b")
LETTERS = "abmzéωжф"


def renamed(files, random):
    """Gives the files, and the old names by the new. A name keeps its capital, which tells of a class."""
    new_names = {}

    def rename(match):
        name = match[0]
        if name not in new_names:
            start = random.choice(LETTERS)
            tail = random.choice(["", "名前", "_long" * 3])
            new_names[name] = f"{start.upper() if name[0].isupper() else start}{tail}{len(new_names)}"
        return new_names[name]

    files = {GENERATED_NAME.sub(rename, path): GENERATED_NAME.sub(rename, text) for path, text in files.items()}
    return files, {new: old for old, new in new_names.items()}


def bracketable(node):
    """The expressions that are read, but for those in patterns and f-strings."""
    for child in ast.iter_child_nodes(node):
        is_read = isinstance(child, ast.expr) and isinstance(getattr(child, "ctx", ast.Load()), ast.Load)
        has_slice = isinstance(child, ast.Tuple) and any(isinstance(item, ast.Slice) for item in child.elts)
        if is_read and not has_slice and not isinstance(child, (ast.Starred, ast.Slice, ast.GeneratorExp)):
            yield child
        if not isinstance(child, (ast.JoinedStr, getattr(ast, "pattern", ast.JoinedStr))):
            yield from bracketable(child)


def reformatted(text, random):
    tree, lines = ast.parse(text), text.splitlines()
    insertions = [[] for _ in lines]
    for node in bracketable(tree):
        is_first = not lines[node.lineno - 1][: node.col_offset].strip()
        if random.random() < 0.15:
            opening = random.choice(["(", "( ", "((", "(  # it's (open\n", "(\n\n"])
            insertions[node.lineno - 1] += [
                (node.col_offset, opening),
                (node.end_col_offset, ")" * (1 + (opening == "(("))),
            ]
        elif random.random() < 0.05 and not is_first:
            insertions[node.lineno - 1].append((node.col_offset, "\\\n  "))
    unit, written = random.choice([" ", "  ", "\t", " " * 8]), []
    for line, places in zip(lines, insertions):
        for column, inserted in sorted(places, reverse=True):
            line = line[:column] + inserted + line[column:]
        code = line.lstrip(" ")
        written += random.choice([[], [], [], [""], ["   "], ["# def save(): 😀"], ["\f"]])
        written.append(unit * ((len(line) - len(code)) // 4) + code + random.choice(["", "", " ", "  # save()"]))
    ends = random.choice([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"]])
    result = "".join(line + random.choice(ends) for line in "\n".join(written).split("\n"))
    assert ast.dump(ast.parse(re.sub("\r\n?", "\n", result))) == ast.dump(tree)
    return result
