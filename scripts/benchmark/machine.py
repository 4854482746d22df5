"""What the figures were measured on."""

from __future__ import annotations

import os
import platform
import re
from pathlib import Path

from .process import prepare


def processor() -> str:
    if platform.system() == "Darwin":
        return prepare(["sysctl", "-n", "machdep.cpu.brand_string"]).strip()
    model = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return model[1] if model else platform.machine()


def describe() -> str:
    gigabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    rust, node = prepare(["rustc", "--version"]).split()[1], prepare(["node", "--version"]).strip().lstrip("v")
    return (
        f"Measured on {processor()}, {os.cpu_count()} cores, {gigabytes:.0f} GB, {platform.system()} "
        f"{platform.machine()}, with Rust {rust}, Node {node} and Python {platform.python_version()}."
    )
