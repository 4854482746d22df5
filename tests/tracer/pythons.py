"""Finds the interpreters to test with: the tracer listens in one way on new ones, and in another on old ones."""

import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[2] / ".tools"
OLDEST = (3, 9)
FIRST_MONITORED = (3, 12, 3)


def version_of(python):
    asked = subprocess.run(
        [python, "-c", "import sys; print(*sys.version_info[:3])"], capture_output=True, text=True, check=False
    )
    return tuple(map(int, asked.stdout.split())) if asked.returncode == 0 else ()


def installed():
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    candidates = [
        *filter(None, (shutil.which(f"python3.{minor}") for minor in range(9, 20))),
        *pyenv.glob("versions/3.*/bin/python3"),
        *TOOLS.glob("cpython-*/bin/python3"),
        sys.executable,
    ]
    found = {version_of(python): str(python) for python in candidates}
    return {version: python for version, python in found.items() if version >= OLDEST}


def install(version):
    if shutil.which("micromamba"):
        prefix = TOOLS / f"cpython-{version}"
        command = ["micromamba", "create", "-q", "-y", "-p", prefix, "-c", "conda-forge", f"python={version}"]
        subprocess.run(command, check=True)


@functools.cache
def chosen():
    """The oldest and the newest Python, by version, or those that CALLSCOPE_TEST_PYTHONS lists."""
    listed = os.environ.get("CALLSCOPE_TEST_PYTHONS")
    if listed:
        return {version_of(python): python for python in listed.split(os.pathsep)}
    found = installed()
    if max(found) < FIRST_MONITORED:
        install("3.13")
        found = installed()
    if min(found) >= FIRST_MONITORED:
        install("3.11")
        found = installed()
    return {version: found[version] for version in sorted({min(found), max(found)})}
