"""Reads a JSON list of programs, each a list of files, runs each under the tracer, and writes the runs as JSON."""

import contextlib
import json
import sys
import tempfile
from pathlib import Path

sys.path[:1] = [str(Path(__file__).resolve().parents[2] / "crate" / "core" / "python")]

import tracer  # noqa: E402


def run(files):
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(sys.stderr):
        for file in files:
            path = Path(folder, file["path"])
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(file["text"], encoding="utf-8")
        paths = [file["path"] for file in files]
        return tracer.trace(str(Path(folder, "main.py" if "main.py" in paths else paths[0])), (), folder)


json.dump([run(files) for files in json.load(sys.stdin.buffer)], sys.stdout)
