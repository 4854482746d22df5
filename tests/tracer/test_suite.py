"""Every case of the benchmark suite runs again, and must give its stored truth."""

import functools
import json
import os
import subprocess
import tempfile
from pathlib import Path

import pytest
import pythons
import record_case

CASES = record_case.find_cases(record_case.SUITE)
ONE_OF_EACH_CATEGORY = {case.parent: case for case in CASES}.values()


def name_of(case):
    return f"{case.parent.name}/{case.name}"


each_case = pytest.mark.parametrize("case", CASES, ids=name_of)


@functools.cache
def runs_in_one_interpreter(python):
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "runs.json")
        command = [python, Path(__file__).with_name("trace_cases.py"), output]
        env = {**os.environ, "PYTHONIOENCODING": "utf-8"}
        subprocess.run(command, cwd=scratch, env=env, stdin=subprocess.DEVNULL, timeout=600, check=True)
        return json.loads(output.read_text())


def assert_gives_the_stored_truth(case, run):
    assert not run["partial"], run["error"] or run["warnings"]
    assert record_case.differences(record_case.stored_files(case), record_case.truth_files(run)) == []
    assert record_case.calls_never_run(run) == []


def test_a_python_with_monitoring_is_tested():
    assert max(pythons.chosen()) >= pythons.FIRST_MONITORED, "install Python 3.13, or micromamba to fetch it"


def test_no_truth_is_without_a_program():
    assert CASES
    assert {truth.parent for truth in record_case.SUITE.rglob("callgraph.json")} == set(CASES)


@each_case
def test_a_case_is_described_in_one_line(case):
    assert len((case / "README.md").read_text(encoding="utf-8").strip().splitlines()) == 1


@each_case
def test_a_run_gives_the_stored_truth(case, python):
    run = runs_in_one_interpreter(python)[str(case)]
    if run["error"] and run["error"]["type"] == "SyntaxError" and pythons.version_of(python) < pythons.FIRST_MONITORED:
        pytest.skip("the case's syntax is newer than this Python")
    assert_gives_the_stored_truth(case, run)


@pytest.mark.parametrize("case", ONE_OF_EACH_CATEGORY, ids=name_of)
def test_a_process_of_its_own_gives_the_stored_truth(case):
    newest = pythons.chosen()[max(pythons.chosen())]
    assert_gives_the_stored_truth(case, record_case.run_case(case, newest))
