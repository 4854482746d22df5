"""How a program is started and ended, and what the result says of it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import pythons


def test_the_result_tells_what_ran_from_what_did_not(trace):
    run = trace("""
        def taken(): pass
        def never(): taken()
        if taken():
            never()
    """)
    assert run.result.pop("python").startswith("3.")
    assert run.result == {
        "version": 1,
        "partial": False,
        "exit_code": 0,
        "error": None,
        "warnings": [],
        "edges": [
            {
                "caller": "main",
                "callee": "main.taken",
                "target": "project",
                "optional": False,
                "sites": [{"file": "main.py", "line": 3}],
            }
        ],
        "files": [
            {
                "path": "main.py",
                "scopes": [
                    {"name": "main", "kind": "module", "line": 1, "ran": True},
                    {"name": "main.taken", "kind": "function", "line": 1, "ran": True},
                    {"name": "main.never", "kind": "function", "line": 2, "ran": False},
                ],
                "calls": [
                    {"line": 2, "column": 13, "end_line": 2, "end_column": 20, "ran": False},
                    {"line": 3, "column": 3, "end_line": 3, "end_column": 10, "ran": True},
                    {"line": 4, "column": 4, "end_line": 4, "end_column": 11, "ran": False},
                ],
                "lines_run": [1, 2, 3],
            }
        ],
    }


def test_the_program_runs_as_a_script_and_keeps_its_output(trace, project):
    files = {
        "main.py": "import sys, token\nprint(__name__, sys.argv[1:], token.OURS)\nprint('oops', file=sys.stderr)",
        "token.py": "OURS = True",
    }
    run = trace(files, "--", "--output", "x")
    assert (run.process.stdout, run.process.stderr) == ("__main__ ['--output', 'x'] True\n", "oops\n")
    assert sorted(path.name for path in project({}).iterdir()) == ["main.py", "token.py"]


def test_a_program_that_raises_keeps_its_edges(trace):
    run = trace("def fail(): raise KeyError('gone')\nfail()")
    assert run.edges() == {"main -> main.fail"}
    assert (run.process.returncode, run.result["partial"], run.result["error"]["type"]) == (0, True, "KeyError")
    assert run.process.stderr == run.result["error"]["traceback"]
    assert "in fail" in run.process.stderr
    assert "tracer.py" not in run.process.stderr


@pytest.mark.parametrize(
    "main",
    [
        "def deep(): len([]); deep()\ndeep()",
        "def deep(): len([]); deep()\ntry: deep()\nexcept RecursionError as error: raise KeyError from error",
        "def deep(): len([]); deep()\ntry: deep()\nexcept RecursionError: raise KeyError",
        "import broken",
    ],
)
def test_a_traceback_has_only_the_programs_frames(trace, main):
    text = trace({"main.py": main, "broken.py": "def broken(:"}).result["error"]["traceback"]
    files = {Path(file).name for file in re.findall(r'File "(.*?)"', text)}
    assert files - {"broken.py"} == {"main.py"}


def test_a_syntax_error_is_the_programs_error(trace):
    run = trace("def broken(:")
    assert (run.result["partial"], run.result["error"]["type"]) == (True, "SyntaxError")


@pytest.mark.parametrize(("argument", "exit_code"), [("", 0), ("3", 3), ("'no'", 1)])
def test_an_exit_is_partial_unless_it_is_a_success(trace, argument, exit_code):
    result = trace(f"import sys\nsys.exit({argument})").result
    assert (result["exit_code"], result["partial"], result["error"]) == (exit_code, exit_code != 0, None)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_terminated_program_keeps_its_edges(python, project, tracer_file, tmp_path):
    root = project("import time\ndef wait():\n    print(flush=True)\n    time.sleep(60)\nwait()")
    with subprocess.Popen([python, tracer_file, root, "-o", tmp_path / "run.json"], stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        child.terminate()
    result = json.loads((tmp_path / "run.json").read_text())
    assert result["partial"]
    assert "main.wait" in [edge["callee"] for edge in result["edges"]]


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_second_signal_ends_a_program_that_caught_the_first(python, project, tracer_file, tmp_path):
    root = project("""
        import time
        def wait():
            print(flush=True)
            time.sleep(30)
        for _ in range(3):
            try:
                wait()
            except BaseException:
                pass
        print("survived")
    """)
    with subprocess.Popen([python, tracer_file, root, "-o", tmp_path / "run.json"], stdout=subprocess.PIPE) as child:
        for _ in range(2):
            child.stdout.readline()
            child.terminate()
        assert child.stdout.read() == b""
    result = json.loads((tmp_path / "run.json").read_text())
    assert (child.returncode, result["partial"]) == (0, True)
    assert "main.wait" in [edge["callee"] for edge in result["edges"]]


def test_threads_and_exit_handlers_are_waited_for(trace):
    run = trace("""
        import atexit, threading
        def note(): pass
        def late():
            threading.main_thread().join()
            note()
        def last(): note()
        atexit.register(last)
        threading.Thread(target=late).start()
    """)
    assert run.edges() == {"main.late -> main.note", "main.last -> main.note"}


def test_a_run_is_whole_or_says_that_it_is_not(trace, python):
    run = trace("import sys\ndef after(): pass\nsys.settrace(None)\nafter()")
    if pythons.version_of(python) >= pythons.FIRST_MONITORED:
        assert (run.edges(), run.result["partial"]) == ({"main -> main.after"}, False)
    else:
        assert run.result["partial"]
        assert "stopped early" in run.result["warnings"][0]


def test_pytest_runs_a_projects_tests(trace, python):
    if pythons.version_of(python)[:2] < sys.version_info[:2]:
        pytest.skip("the installed pytest may need a newer Python")
    files = {
        "src/shop/__init__.py": "def prices(): yield 2\ndef total(items): return sum(items)",
        "tests/test_shop.py": "import shop\ndef test_total():\n    assert shop.total(shop.prices()) == 2",
    }
    run = trace(files, "--", "-m", "pytest", "-q", env={"PYTHONPATH": str(Path(pytest.__file__).parents[1])})
    assert "1 passed" in run.process.stdout
    assert not run.result["partial"]
    assert run.edges() == {"tests.test_shop.test_total -> shop.total", "tests.test_shop.test_total -> shop.prices"}


def test_one_interpreter_can_trace_an_edited_program_again(python, project, tracer_file):
    root = project("import helper\nhelper.run()")
    host = """
import pathlib, sys, tracer
for name in ("first", "second"):
    pathlib.Path(sys.argv[1], "helper.py").write_text(f"def {name}(): pass\\nrun = {name}")
    print(*[edge["callee"] for edge in tracer.trace(sys.argv[1])["edges"]])
"""
    output = subprocess.check_output([python, "-B", "-c", host, root], cwd=tracer_file.parent, text=True)
    assert output.split() == ["helper.first", "helper.second"]


@pytest.mark.parametrize(
    ("path", "arguments", "message"),
    [
        ("missing.py", [], "missing.py does not exist"),
        (".", [], "has no main.py"),
        (".", ["--", "-m"], "-m needs the name of a module"),
        ("other.py", ["--lib", "other.py"], "other.py is not a folder"),
        ("other.py", ["--package", "inner"], "not inside the package folder"),
        ("other.py", ["--output", "nowhere/run.json"], "cannot write nowhere/run.json"),
    ],
)
def test_bad_usage_names_its_cause(trace, path, arguments, message):
    run = trace({"other.py": "", "inner/part.py": ""}, *arguments, path=path)
    assert (run.process.returncode, run.result) == (2, None)
    assert message in run.process.stderr
