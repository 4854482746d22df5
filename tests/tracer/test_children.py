"""Child processes, pools, and ends that run no exit handler."""

import os
import sys
from pathlib import Path

import pytest
import pythons

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")

WORK = """
import sys
def helper(x): return len([x])
def work(x): return helper(x)
"""


@posix
@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_a_pools_workers_are_traced(trace, method):
    run = trace(f"""{WORK}
import multiprocessing
def other(x): pass
def first(pool): pool.map(work, [1])
def second(pool): pool.apply(other, [1])
if __name__ == "__main__":
    with multiprocessing.get_context("{method}").Pool(1) as pool:
        first(pool), second(pool)
""")
    assert not run.result["partial"], run.result["warnings"]
    assert run.edges() == {"main -> main.first", "main -> main.second", "main.work -> main.helper"}
    assert run.edges(optional=True) == {"main.first -> main.work", "main.second -> main.other"}
    assert "main.helper -> <builtin>.len" in run.edges("builtin")


@pytest.mark.parametrize("pool", ["ThreadPoolExecutor", "ProcessPoolExecutor"])
def test_each_task_goes_to_its_own_submitter(trace, pool):
    run = trace(f"""
        from concurrent.futures import {pool}
        def a(): pass
        def b(x): pass
        def first(pool): pool.submit(a).result()
        def second(pool): list(pool.map(b, [1]))
        if __name__ == "__main__":
            with {pool}(1) as pool:
                first(pool), second(pool)
    """)
    assert run.edges(optional=True) == {"main.first -> main.a", "main.second -> main.b"}


@pytest.mark.parametrize("environment", ["None", "{'PYTHONPATH': '.'}"])
def test_a_python_that_the_program_starts_is_traced(trace, environment):
    main = f"import subprocess, sys\nsubprocess.run([sys.executable, '-m', 'job'], env={environment}, check=True)"
    run = trace({"main.py": main, "job.py": WORK + "work(1)"}, "--types")
    assert not run.result["partial"], run.process.stderr
    assert run.edges() == {"job -> job.work", "job.work -> job.helper"}
    assert {"scope": "job.work", "name": "x", "kind": "parameter", "types": ["int"]} in run.result["types"]
    assert [file["lines_run"] for file in run.result["files"]] == [[1, 2, 3, 4], [1, 2]]


def test_a_childs_script_is_whole_or_says_that_it_is_not(trace, python):
    main = "import subprocess, sys\nsubprocess.run([sys.executable, 'job.py'], check=True)"
    run = trace({"main.py": main, "job.py": WORK + "work(1)"})
    assert "job.work -> job.helper" in run.edges()
    is_whole = pythons.version_of(python) >= pythons.FIRST_MONITORED
    assert (run.result["partial"], "job.helper -> <builtin>.len" in run.edges("builtin")) == (not is_whole, is_whole)


@pytest.mark.parametrize(("flags", "is_traced"), [("'-u', '-I'", False), ("'-BS'", False), ("'-X', 'utf8'", True)])
def test_an_isolated_child_makes_the_run_partial(trace, flags, is_traced):
    run = trace(f"import subprocess, sys\nsubprocess.run([sys.executable, {flags}, '-c', 'pass', '-I'], check=True)")
    assert run.result["partial"] != is_traced
    assert all("child process was not traced" in warning for warning in run.result["warnings"])


def test_a_childs_own_sitecustomize_still_runs(trace, project):
    files = {
        "main.py": "import subprocess, sys\nsubprocess.run([sys.executable, '-c', 'print(MARK)'])",
        "site/sitecustomize.py": "import builtins\nbuiltins.MARK = 'theirs'",
    }
    assert trace(files, env={"PYTHONPATH": str(project({}) / "site")}).process.stdout == "theirs\n"


@posix
@pytest.mark.parametrize(("how", "exit_code"), [("terminate", -15), ("kill", -9)])
def test_a_child_dies_as_it_would_alone_and_keeps_its_edges(trace, how, exit_code):
    run = trace(f"""{WORK}
import multiprocessing, time
context = multiprocessing.get_context("fork")
def wait(ready):
    work(1), ready.set(), time.sleep(30)
ready = context.Event()
slow, sudden = context.Process(target=wait, args=[ready]), context.Process(target=time.sleep, args=[30])
slow.start(), ready.wait(), sudden.start()
for child in (sudden, slow):
    child.{how}(), child.join(), print(child.exitcode)
""")
    assert (run.process.stdout.split(), run.result["partial"]) == ([str(exit_code)] * 2, False)
    assert run.edges() == {"main.wait -> main.work", "main.work -> main.helper"}


@pytest.mark.parametrize("status", [0, 3])
def test_a_sudden_exit_keeps_the_run(trace, status):
    run = trace(f"import os\ndef f(): pass\nf()\nos._exit({status})")
    assert (run.edges(), run.edges("library")) == ({"main -> main.f"}, {"main -> os._exit"})
    assert (run.process.returncode, run.result["exit_code"], run.result["partial"]) == (0, status, status != 0)


@posix
def test_a_program_that_replaces_itself_says_so(trace):
    run = trace("import os\ndef f(): pass\nf()\nos.execvp('true', ['true'])")
    assert (run.edges(), run.result["partial"]) == ({"main -> main.f"}, True)
    assert "replaced itself" in run.result["warnings"][0]


def test_types_are_recorded_beside_another_trace_function(trace):
    files = {"main.py": "import sys\nsys.settrace(lambda *_: None)\nimport job", "job.py": WORK + "work('a')"}
    run = trace(files, "--types")
    assert "job.work -> job.helper" in run.edges()
    held = {(row["scope"], row["name"]): row["types"] for row in run.result["types"]}
    assert (held["job.work", "x"], held["job.work", "return"]) == (["str"], ["int"])


def test_pytests_workers_are_traced(trace, python):
    if pythons.version_of(python)[:2] < sys.version_info[:2]:
        pytest.skip("the installed pytest may need a newer Python")
    files = {"shop.py": WORK, "test_shop.py": "import shop\ndef test_work(): assert shop.work(1)"}
    run = trace(files, "--", "-m", "pytest", "-q", "-n1", env={"PYTHONPATH": str(Path(pytest.__file__).parents[1])})
    assert not run.result["partial"], run.process.stdout
    assert run.edges() == {"test_shop.test_work -> shop.work", "shop.work -> shop.helper"}
