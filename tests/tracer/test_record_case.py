import json
import subprocess
import sys

import pytest
import record_case

PROGRAM = "def used(): pass\ndef spare(): pass\nused()\n"


def record(*arguments):
    command = [sys.executable, record_case.__file__, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture
def case(project, tmp_path):
    folder = tmp_path / "suite" / "functions" / "plain"
    assert record(folder, "--from", project(PROGRAM) / "main.py", "--about", "A call.").returncode == 0
    return folder


def test_one_command_adds_a_case(case):
    assert sorted(path.name for path in case.iterdir()) == ["README.md", "callgraph.json", "main.py"]
    assert (case / "README.md").read_text() == "A call.\n"
    truth = json.loads((case / "callgraph.json").read_text())
    assert truth == {"main": ["main.used"], "main.spare": [], "main.used": []}


def test_check_reports_a_difference_and_recording_removes_it(case):
    (case / "main.py").write_text(PROGRAM + "spare()\n")
    (case / "optional.json").write_text('{"main": ["main.used"]}')
    before = (case / "callgraph.json").read_bytes()
    checked = record(case.parent.parent, "--check")
    assert checked.returncode == 1
    assert "+ callgraph.json: main -> main.spare" in checked.stdout
    assert "- optional.json: main -> main.used" in checked.stdout
    assert (case / "callgraph.json").read_bytes() == before

    assert record(case).returncode == 0
    assert not (case / "optional.json").exists()
    assert record(case, "--check").returncode == 0


def test_a_program_that_raises_leaves_the_truth_alone(case):
    before = (case / "callgraph.json").read_bytes()
    (case / "main.py").write_text("1 / 0\n")
    done = record(case)
    assert done.returncode == 2
    assert "ZeroDivisionError" in done.stderr
    assert (case / "callgraph.json").read_bytes() == before


def test_a_call_that_never_runs_gets_a_warning(case):
    (case / "main.py").write_text("def unused():\n    print()\n")
    assert "calls that never ran: main.py:2" in record(case).stderr


def test_a_case_is_not_overwritten(case, project):
    done = record(case, "--from", project("pass\n"), "--about", "Another.")
    assert done.returncode == 2
    assert "exists already" in done.stderr
    assert (case / "main.py").read_text() == PROGRAM
