"""Runs the command, and turns what it says into values, warnings and errors."""

from __future__ import annotations

import functools
import importlib.metadata
import os
import re
import subprocess
import sys
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal, Union

StrPath = Union[str, "os.PathLike[str]"]
Code = Union[str, Mapping[str, str]]
Language = Literal["published", "full"]

# 1 is an answer too: a "no", or that something is unused.
ANSWERED = (0, 1)


class CallscopeError(Exception):
    """Bad input. The message names the cause."""


class CallscopeWarning(UserWarning):
    """Something may make a result wrong, such as a syntax error or a file that has changed since."""


@functools.cache
def program() -> str:
    files = importlib.metadata.files("callscope") or []
    return str(next(file.locate() for file in files if file.name in ("callscope", "callscope.exe")))


def run(*words: StrPath, folder: Path | None = None) -> str:
    environment = {**os.environ, "NO_COLOR": "1"}
    done = subprocess.run(
        [program(), *words],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    messages = re.findall(
        r"(?ms)^(error|warning|note): (.*?)(?=^(?:error|warning|note): |^Usage: |^For more |\Z)", done.stderr
    )
    for level, message in messages:
        if level == "warning":
            warnings.warn(message.strip(), CallscopeWarning, stacklevel=3)
    if done.returncode not in ANSWERED:
        raise CallscopeError(next((text for level, text in messages if level == "error"), done.stderr).strip())
    return done.stdout


def options(**given: StrPath | Iterable[StrPath] | None) -> list[str]:
    """One that has several values is repeated."""
    words = []
    for name, values in given.items():
        each = [values] if isinstance(values, (str, os.PathLike)) else values or []
        words += [f"--{name}={os.fspath(value)}" for value in each]
    return words


def method(
    algorithm: str,
    language: Language | None,
    entries: Iterable[str],
    exclude: Iterable[str],
    libraries: Iterable[StrPath],
) -> list[str]:
    return options(
        algorithm=algorithm, language=language, entry=entries, exclude=exclude, lib=libraries, python=sys.executable
    )


def source(path: StrPath | None, code: Code | None, scratch: Path) -> list[str]:
    """The words that name the program. Code is written to a folder in `scratch`."""
    if code is None and path is not None:
        if "\n" in os.fspath(path):
            raise TypeError("a program's text is given as code=...")
        return [os.path.abspath(path)]
    if code is None or path is not None:
        raise TypeError("give either a path or code=...")
    folder = (scratch / "code").resolve()
    folder.mkdir()
    for name, text in ({"main.py": code} if isinstance(code, str) else code).items():
        file = (folder / name).resolve()
        if folder not in file.parents:
            raise CallscopeError(f"{name} is not a relative path within the program")
        file.parent.mkdir(parents=True, exist_ok=True)
        # With the mark, a coding line in the text does not count.
        file.write_bytes(text.removeprefix("\ufeff").encode("utf-8-sig"))
    return [str(folder), f"--package={folder}"]
