#!/usr/bin/env python3
"""Download the macro suite's packages, and lay them out with their truths for `callscope bench`.

scripts/macro_suite.py                    lay the suite out in target/macro-suite
scripts/macro_suite.py --held-out         the held-out packages, in target/macro-suite-held-out
scripts/macro_suite.py --held-out --score and then build the command, and score every algorithm on them
scripts/macro_suite.py --record simpy     first record a truth again, by running the package's tests
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from record_case import REPOSITORY, TRACER, Graph

sys.path.insert(0, str(TRACER.parent))
import tracer  # noqa: E402 - it is one file inside the core crate, not an installed module

TIME_LIMIT_SECONDS = 30 * 60
JUDGED_FILE = "judged.json"
LICENCE_FILE = "LICENCE.txt"
LICENCE = re.compile("LICEN[CS]E|COPYING|NOTICE", re.IGNORECASE)


class SuiteError(Exception):
    """A package cannot be downloaded, recorded or laid out."""


@dataclass
class Package:
    """An entry of manifest.json, whose fields docs/macro-suite.md describes."""

    name: str
    version: str
    sha256: str
    about: str
    copy: dict[str, str]
    tests: str
    run: list[str]
    omit: list[str] = field(default_factory=list)
    requirements: list[str] = field(default_factory=list)
    held_out: bool = False
    distribution: str = ""

    def __post_init__(self) -> None:
        self.distribution = self.distribution or self.name

    def is_judged(self, path: str) -> bool:
        return path.startswith(f"{self.name}/") and not path.startswith(f"{self.tests}/")


def read_manifest(path: Path) -> list[Package]:
    try:
        return [Package(**entry) for entry in json.loads(path.read_bytes())["packages"]]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise SuiteError(f"{path} is not a manifest: {error}") from None


def write_json(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(json.dumps(value, indent=1, sort_keys=True, ensure_ascii=False).encode() + b"\n")


def execute(
    step: str, command: Sequence[str | Path], env: dict[str, str] | None = None, cwd: Path | None = None
) -> str:
    """Run a command, and return what it printed."""
    try:
        done = subprocess.run(
            command,
            cwd=cwd,
            env={**os.environ, "PIP_DISABLE_PIP_VERSION_CHECK": "1", **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=TIME_LIMIT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise SuiteError(f"{step} took more than {TIME_LIMIT_SECONDS} s") from None
    printed = done.stdout.decode(errors="replace").strip()
    if done.returncode:
        raise SuiteError(f"{step} failed\n{printed}")
    return printed


def download(package: Package, downloads: Path) -> Path:
    """The package's source release, fetched unless it is there already."""
    archive = downloads / f"{package.name}-{package.version}.tar.gz"
    if archive.is_file() and hashlib.sha256(archive.read_bytes()).hexdigest() == package.sha256:
        return archive
    downloads.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        # pip runs a source release's build code, so it is pip that must check the hash, beforehand.
        pinned, fetched = Path(scratch, "requirements.txt"), Path(scratch, "fetched")
        requirement = f"{package.distribution}=={package.version} --hash=sha256:{package.sha256}\n"
        pinned.write_text(requirement, encoding="utf-8")
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--no-binary", package.distribution]
        execute("the download", [*pip, "--requirement", pinned, "--dest", fetched])
        shutil.move(next(fetched.iterdir()), archive)
    return archive


def unpack(package: Package, archive: Path, program: Path) -> None:
    """Put the package, its licence and its tests in the folder `program`."""
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(archive) as tar:
        tar.extraction_filter = getattr(tarfile, "data_filter", None)
        tar.extractall(scratch)
        release = next(Path(scratch).iterdir())
        for path in (*package.omit, *package.copy):
            if not (release / path).exists():
                raise SuiteError(f"{archive.name} has no {path}")
        licences = sorted(path for path in release.iterdir() if path.is_file() and LICENCE.match(path.name))
        program.mkdir(parents=True, exist_ok=True)
        (program / LICENCE_FILE).write_bytes(b"\n".join(path.read_bytes() for path in licences))
        for path in package.omit:
            shutil.rmtree(release / path) if (release / path).is_dir() else (release / path).unlink()
        for inside, placed in package.copy.items():
            (program / placed).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(release / inside, program / placed)


def run_tests(package: Package, archive: Path, python: str) -> dict[str, Any]:
    """Trace the package's tests, in a copy and a virtual environment that are then thrown away."""
    with tempfile.TemporaryDirectory() as scratch:
        program, environment, output = (Path(scratch, name) for name in ("program", "venv", "run.json"))
        unpack(package, archive, program)
        bare = [] if package.requirements else ["--without-pip"]
        execute("making a virtual environment", [python, "-m", "venv", *bare, environment])
        inside = environment / ("Scripts" if os.name == "nt" else "bin") / "python"
        if package.requirements:
            execute("installing what the tests need", [inside, "-m", "pip", "install", "-q", *package.requirements])
        printed = execute(
            "tracing the tests",
            [inside, TRACER, program, "--package", program, "--output", output, "--", *package.run],
            {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
        )
        run: dict[str, Any] = json.loads(output.read_bytes()) if output.exists() else {}
    if not run or run["partial"]:
        raise SuiteError(
            "\n".join(["its tests did not pass, so nothing was recorded", printed, *run.get("warnings", [])])
        )
    return run


def functions_of(package: Package, program: Path) -> set[str]:
    """Read from the source, since a run knows nothing of the modules that it never loaded."""
    paths = (path.relative_to(program) for path in program.rglob("*.py"))
    sources = (
        tracer.Source(path.as_posix(), tracer.dotted_name(path), (program / path).read_bytes())
        for path in paths
        if package.is_judged(path.as_posix())
    )
    return {scope.name for source in sources for scope in source.scopes if scope.kind == "function"}


def truth_of(package: Package, run: dict[str, Any], functions: set[str]) -> dict[str, Any]:
    files = [file for file in run["files"] if package.is_judged(file["path"])]
    executed = {scope["name"] for file in files for scope in file["scopes"] if scope["ran"]}
    edges: Graph = {}
    optional: Graph = {}
    for edge in run["edges"]:
        if edge["caller"] in executed and edge["callee"] in functions:
            (optional if edge["optional"] else edges).setdefault(edge["caller"], []).append(edge["callee"])
    if not edges:
        raise SuiteError(f"its tests made no call inside {package.name}/")
    return {
        "sha256": package.sha256,
        "python": run["python"],
        "edges": edges,
        "optional": optional,
        "executed": sorted(executed),
        "functions": sorted(functions),
    }


def read_truth(package: Package, path: Path) -> dict[str, Any]:
    try:
        truth: dict[str, Any] = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise SuiteError(f"its truth cannot be read; record it with --record ({error})") from None
    if truth.get("sha256") != package.sha256:
        raise SuiteError("its truth was recorded from another release; record it again with --record")
    return truth


def lay_out(package: Package, truth_file: Path, out: Path, record_with: str | None) -> dict[str, Any]:
    """Make the package's case in `out`, and return its truth. A failure leaves the old case as it was."""
    case = out / package.name
    if case.exists() and not (case / JUDGED_FILE).is_file():
        raise SuiteError(f"{case} exists and is not a case of this suite; move it, or choose another --out")
    archive = download(package, out / ".downloads")
    with tempfile.TemporaryDirectory(dir=out) as scratch:
        staged = Path(scratch, package.name)
        unpack(package, archive, staged)
        if record_with:
            run = run_tests(package, archive, record_with)
            write_json(truth_file, truth_of(package, run, functions_of(package, staged)))
        truth = read_truth(package, truth_file)
        write_json(staged / "callgraph.json", truth["edges"])
        write_json(staged / "optional.json", truth["optional"])
        write_json(staged / JUDGED_FILE, {"callers": truth["executed"], "callees": truth["functions"]})
        (staged / "README.md").write_bytes(f"{package.name} {package.version}: {package.about}\n".encode())
        if case.exists():
            shutil.rmtree(case)
        staged.rename(case)
    write_json(out / "suite.json", {"callees": "project"})
    return truth


def choose(packages: list[Package], names: list[str], held_out: bool) -> list[Package]:
    group = {package.name: package for package in packages if package.held_out == held_out}
    for name in names:
        if name not in group:
            if any(package.name == name for package in packages):
                raise SuiteError(f"{name} is not held out" if held_out else f"{name} is held out; add --held-out")
            raise SuiteError(f"there is no package {name}; choose from {', '.join(group)}")
    if not group:
        raise SuiteError("the manifest has no such packages")
    return [group[name] for name in names or group]


def score(suite: Path) -> int:
    if not shutil.which("cargo"):
        print("error: --score builds the command with cargo, which is not installed", file=sys.stderr)
        return 2
    command: list[str | Path] = ["cargo", "run", "--release", "--locked", "--package", "callscope", "--", "bench"]
    return subprocess.run([*command, suite.resolve()], cwd=REPOSITORY, check=False).returncode


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="PACKAGE", help="only these packages")
    parser.add_argument("--held-out", action="store_true", help="the packages that no algorithm is tuned on")
    parser.add_argument("--record", action="store_true", help="run each package's tests, and store the truth")
    parser.add_argument("--score", action="store_true", help="then build the command with cargo, and run its bench")
    parser.add_argument("--python", default=sys.executable, help="the Python that runs the tests")
    parser.add_argument("--out", type=Path, help="the folder to lay the suite out in")
    parser.add_argument(
        "--manifest",
        type=Path,
        default=REPOSITORY / "macro-suite" / "manifest.json",
        help="another manifest, with its truths in truths/ beside it",
    )
    options = parser.parse_args()
    if not shutil.which(options.python):
        parser.error(f"there is no Python at {options.python}")
    options.out = options.out or REPOSITORY / "target" / ("macro-suite-held-out" if options.held_out else "macro-suite")
    return options


def main() -> int:
    options = parse_arguments()
    try:
        packages = choose(read_manifest(options.manifest), options.names, options.held_out)
    except SuiteError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    failed = False
    for package in packages:
        truth_file = options.manifest.parent / "truths" / f"{package.name}.json"
        try:
            truth = lay_out(package, truth_file, options.out, options.python if options.record else None)
        except (SuiteError, OSError) as error:
            print(f"{package.name}: error: {error}", file=sys.stderr)
            failed = True
            continue
        edges, optional = (sum(map(len, truth[kind].values())) for kind in ("edges", "optional"))
        ran = len({*truth["executed"]} & {*truth["functions"]})
        counts = f"{edges} edges, {optional} optional, {ran} of {len(truth['functions'])} functions ran"
        print(f"{package.name} {package.version}: {counts}", flush=True)
    if failed:
        return 2
    if options.score:
        return score(options.out)
    print(f"Score it with: callscope bench {shlex.quote(str(options.out))}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
