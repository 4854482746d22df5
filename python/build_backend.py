"""maturin, after the element for notebooks has been built, where there is Node to build it."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

import maturin  # type: ignore[import-untyped]
from maturin import *  # noqa: F403 - the other hooks are maturin's own


def build_wheel(*arguments: Any, **named: Any) -> str:
    npm = shutil.which("npm")
    # An sdist has the element already, and not its sources. If this fails, the rest of the package is still of use.
    if npm and Path("package.json").is_file() and not os.environ.get("CALLSCOPE_NO_ELEMENT"):
        subprocess.run([npm, "run", "wheel", "--", "--element-only"], check=False)
    return str(maturin.build_wheel(*arguments, **named))
