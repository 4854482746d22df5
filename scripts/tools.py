#!/usr/bin/env python3
"""Run `callscope bench` with the real PyCG, JARVIS and Pyrefly as three more columns.

    scripts/tools.py target/macro-suite
    scripts/tools.py my-suite --format latex --save-outputs outputs

It installs them from PyPI, once, in target/benchmark/peers. Every argument goes to `bench`. The command is
$CALLSCOPE, or else a release build, which cargo makes.
"""

from __future__ import annotations

import functools
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

from benchmark import inputs
from benchmark.process import REPOSITORY, BenchmarkError, prepare

PYCG, JARVIS, PYREFLY = "PyCG 0.0.8", "JARVIS 0.1.0rc7", "Pyrefly 1.5.3"
# PyCG takes over the import system, so the parser can no longer load `unicodedata`. It may also fill all memory.
START_PYCG = (
    "import contextlib, resource, runpy, unicodedata\n"
    "with contextlib.suppress(ValueError): resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))\n"
    "runpy.run_module('pycg', run_name='__main__')"
)


@functools.cache
def callscope() -> str:
    if "CALLSCOPE" not in os.environ:
        prepare(["cargo", "build", "--release", "--locked", "--package", "callscope"])
    return os.environ.get("CALLSCOPE", str(REPOSITORY / "target" / "release" / "callscope"))


def options(*names: str) -> list[str]:
    """Those of `bench` that add these tools, or all three."""
    folder, converter = inputs.peers(), Path(__file__).with_name("pyrefly_graph.py")
    # Both visit sets of names, so their graphs depend on the hash seed.
    seeded, like_pycg = ["env", "PYTHONHASHSEED=0"], ["{files}", "--package", "{root}", "-o", "{out}"]
    commands: dict[str, list[str | Path]] = {
        PYCG: [*seeded, folder / "python", "-c", START_PYCG, *like_pycg],
        JARVIS: [*seeded, folder / "jarviscg", *like_pycg, "--precision", "--entry_point", "{entries}"],
        PYREFLY: [sys.executable, converter, folder / "pyrefly", "{root}", "{out}", "{files}"],
    }
    return [f"--tool={name}={shlex.join(map(str, commands[name]))}" for name in names or commands]


def bench(*arguments: str | Path) -> Any:
    """The JSON of a run."""
    return json.loads(prepare([callscope(), "bench", *arguments, "--format", "json"]))


def main() -> int:
    if {"-h", "--help"} & {*sys.argv}:
        print(__doc__)
        return 0
    try:
        return subprocess.run([callscope(), "bench", *options(), *sys.argv[1:]], check=False).returncode
    except (BenchmarkError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
