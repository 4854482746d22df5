"""The pinned inputs, downloaded once into target/benchmark."""

from __future__ import annotations

import json
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from .process import REPOSITORY, BenchmarkError, prepare

CACHE = REPOSITORY / "target" / "benchmark"
PINS = Path(__file__).parent
INSTALL = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
APPLICATIONS = ["flaskr", "fastapi-docs"]
# Each of JARVIS's projects, and its code among the installed packages.
PROJECTS = {
    "bpytop": "bpytop.py",
    "sqlparse": "sqlparse",
    "TextRank4ZH": "textrank4zh",
    "furl": "furl",
    "rich-cli": "rich_cli",
    "sshtunnel": "sshtunnel.py",
}


def cached(name: str, make: Callable[[Path, Path], object], suffix: str = "") -> Path:
    """The folder that `make` fills from NAME.txt. It is made again if the pins change, or it was left half made."""
    folder, pins, stamp = CACHE / f"{name}{suffix}", PINS / f"{name}.txt", CACHE / f"{name}{suffix}.done"
    if not (folder.is_dir() and stamp.is_file() and stamp.read_bytes() == pins.read_bytes()):
        print(f"Installing {pins.relative_to(REPOSITORY)}", file=sys.stderr)
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder, pins)
        shutil.copy(pins, stamp)
    return folder


def environment(folder: Path, pins: Path) -> None:
    prepare([sys.executable, "-m", "venv", folder])
    prepare([folder / "bin" / "python", *INSTALL, "--requirement", pins])


def packages(name: str) -> Path:
    """A folder that holds the packages of NAME.txt. They are only read, so they may be for a later Python."""
    install = [sys.executable, *INSTALL, "--no-deps", "--ignore-requires-python"]
    return cached(name, lambda to, pins: prepare([*install, "-r", pins, "-t", to]))


def django() -> Path:
    return packages("django")


def macro_packages() -> list[Path]:
    """Those of the macro suite, each with its tests."""
    prepare([sys.executable, REPOSITORY / "scripts" / "macro_suite.py"])
    return sorted(
        folder for folder in (REPOSITORY / "target" / "macro-suite").iterdir() if (folder / "callgraph.json").is_file()
    )


def applications(python: str) -> dict[str, list[str | Path]]:
    """For a Flask and a FastAPI application: its folder, and the options that add its libraries and drop its tests."""
    script = REPOSITORY / "scripts" / "applications.py"
    prepare([sys.executable, script, *APPLICATIONS, "--no-score", "--python", python])
    tests = {entry["name"]: entry["tests"] for entry in json.loads(script.with_suffix(".json").read_bytes())}

    def words(name: str) -> list[str | Path]:
        home = REPOSITORY / "target" / "applications" / name
        excluded = [f"--exclude=/{path}" for path in tests[name]]
        return [home / "app", "--lib", "auto", "--python", home / "venv" / "bin" / "python", *excluded]

    return {name: words(name) for name in APPLICATIONS}


def django_wheel() -> Path:
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
    folder = cached("django", lambda to, pins: prepare([*download, "-r", pins, "-d", to]), "-wheel")
    return next(folder.glob("*.whl"))


def peers() -> Path:
    """The folder of their commands."""

    def make(folder: Path, pins: Path) -> None:
        environment(folder, pins)
        # Its wheel spells the package's folder in a way that its own imports do not.
        misspelt = next(folder.glob("lib/*/site-packages/PyCG"))
        misspelt.rename(misspelt.with_name("pycg"))

    return cached("peers", make) / "bin"


def projects() -> tuple[Path, dict[str, Path]]:
    """A Python that has the projects' dependencies, and a folder for each project."""

    def make(folder: Path, pins: Path) -> None:
        environment(folder / "env", pins)
        packages = next(folder.glob("env/lib/*/site-packages"))
        for name, code in PROJECTS.items():
            (folder / name).mkdir()
            shutil.move(packages / code, folder / name / code)

    folder = cached("libraries", make)
    return folder / "env" / "bin" / "python", {name: folder / name for name in PROJECTS}


def standard_library(python: str) -> tuple[Path, str]:
    """Its folder, and its version."""
    ask = "import platform, sysconfig; print(sysconfig.get_path('stdlib')); print(platform.python_version())"
    folder, version = prepare([python, "-I", "-c", ask]).splitlines()
    # Debian and others ship a `test` package with only a few helpers in it.
    if not Path(folder, "test", "test_os.py").is_file():
        raise BenchmarkError(
            f"the standard library in {folder} has no `test` package with its tests. Give --python an interpreter "
            "that has, such as one from pyenv or python.org, or leave out the part `stdlib`."
        )
    return Path(folder), version


def python_files(folder: Path) -> Iterator[Path]:
    files = sorted(folder.rglob("*.py"))
    return (file for file in files if "site-packages" not in file.relative_to(folder).parts)


def count_lines(folder: Path) -> int:
    return sum(file.read_bytes().count(b"\n") for file in python_files(folder))
