"""Runs programs, and takes what they cost."""

from __future__ import annotations

import math
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Union

Command = Sequence[Union[str, Path]]

REPOSITORY = Path(__file__).resolve().parents[2]
TAIL_BYTES = 4096
LAUNCHER = Path(__file__).with_name("launch.py")


class BenchmarkError(Exception):
    """Its message says all that the user needs."""


@dataclass(frozen=True)
class Cost:
    """Of one whole process. Times are in seconds."""

    cpu: float
    wall: float
    megabytes: float
    # Why the run does not count, or nothing.
    failure: str = ""
    # The end of its standard output.
    tail: str = ""
    edges: int | None = None


def prepare(command: Command) -> str:
    """Run a step that is not measured, and return its standard output."""
    try:
        done = subprocess.run(command, cwd=REPOSITORY, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
    except OSError as error:
        raise BenchmarkError(f"cannot start {command[0]}: {error.strerror}") from None
    if done.returncode:
        raise BenchmarkError(f"failed: {' '.join(map(str, command))}")
    return done.stdout


def measure(
    command: Command,
    limit: float,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    is_question: bool = False,
) -> Cost:
    """Run a command once, for `limit` seconds at most. A question may answer with the exit code 1."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors, tempfile.NamedTemporaryFile() as report:
        launch: Command = [sys.executable, "-I", "-S", LAUNCHER, report.name, str(limit), *command]
        whole_env = {**os.environ, **(env or {})}
        subprocess.run(launch, cwd=cwd, env=whole_env, stdin=subprocess.DEVNULL, stdout=out, stderr=errors, check=True)
        code, cpu, wall, peak_bytes = map(float, report.read().split())
        failure = ""
        if code and not (is_question and code == 1):
            failure = f"timed out at {limit:g} s" if wall >= limit else crash(int(code), tail_of(errors))
        return Cost(cpu, wall, peak_bytes / 1e6, failure, tail_of(out))


def crash(code: int, errors: str) -> str:
    if code < 0:
        return f"crashed: {signal.Signals(-code).name}"
    return f"crashed: {errors.strip().splitlines()[-1][:80] if errors.strip() else f'exit {code}'}"


def tail_of(file: IO[bytes]) -> str:
    file.seek(max(0, file.seek(0, os.SEEK_END) - TAIL_BYTES))
    return file.read().decode(errors="replace")


def in_turns(commands: Mapping[str, Callable[[], Cost]], rounds: int, seconds: float = math.inf) -> dict[str, Cost]:
    """The least CPU time of each command, after so many rounds, or fewer once `seconds` are spent.

    All get as many runs, and meet the same slow spells of the machine, so their ratios are fair. A failure is final.
    """
    best: dict[str, Cost] = {}
    for _ in range(rounds):
        for name, run in commands.items():
            if name not in best or not best[name].failure:
                cost = run()
                seconds -= cost.wall
                if cost.failure or name not in best or cost.cpu < best[name].cpu:
                    best[name] = cost
        if seconds <= 0:
            break
    return best


def fastest(run: Callable[[], Cost], runs: int, seconds: float) -> Cost:
    return in_turns({"only": run}, runs, seconds)["only"]
