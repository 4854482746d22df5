import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
import pythons

REPOSITORY = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(REPOSITORY / "scripts"))


def pytest_generate_tests(metafunc):
    if "python" in metafunc.fixturenames:
        chosen = pythons.chosen()
        metafunc.parametrize("python", chosen.values(), ids=[".".join(map(str, version)) for version in chosen])


class Run:
    """A finished tracer process, and the result that it wrote."""

    def __init__(self, process, output):
        self.process = process
        self.result = json.loads(output.read_text()) if output.exists() else None

    def edges(self, target="project", optional=False):
        return {
            f"{edge['caller']} -> {edge['callee']}"
            for edge in self.result["edges"]
            if (edge["target"], edge["optional"]) == (target, optional)
        }


@pytest.fixture
def tracer_file():
    return REPOSITORY / "crate" / "core" / "python" / "tracer.py"


@pytest.fixture
def project(tmp_path):
    """Writes files into the project's folder, and returns the folder. A string alone is main.py."""

    def write(files):
        root = tmp_path / "project"
        root.mkdir(exist_ok=True)
        for name, text in ({"main.py": files} if isinstance(files, str) else files).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip().encode())
        return root

    return write


@pytest.fixture
def trace(python, project, tracer_file, tmp_path):
    def run(files, *arguments, path=".", env=None):
        output = tmp_path / "run.json"
        process = subprocess.run(
            [python, tracer_file, "--output", output, path, *arguments],
            cwd=project(files),
            env={**os.environ, **(env or {})},
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        return Run(process, output)

    return run
