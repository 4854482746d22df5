"""Every case of the benchmark suite runs again, and must give its stored truth."""

import pytest
import pythons
import record_case

CASES = record_case.find_cases(record_case.SUITE)
each_case = pytest.mark.parametrize("case", CASES, ids=[f"{case.parent.name}/{case.name}" for case in CASES])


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
    try:
        run = record_case.run_case(case, python)
    except record_case.CaseError as error:
        if "SyntaxError" in str(error) and pythons.version_of(python) < pythons.FIRST_MONITORED:
            pytest.skip("the case's syntax is newer than this Python")
        raise
    assert record_case.differences(record_case.stored_files(case), record_case.truth_files(run)) == []
    assert record_case.calls_never_run(run) == []
