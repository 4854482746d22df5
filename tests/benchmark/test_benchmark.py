"""The benchmark's own logic. Nothing here depends on how fast anything runs."""

import ast
import sys
from xml.etree import ElementTree

import pytest

from scripts.benchmark import inputs, parts
from scripts.benchmark.__main__ import DOCUMENT
from scripts.benchmark.plot import plot, plot_growths
from scripts.benchmark.process import BenchmarkError, Cost, fastest, in_turns, measure
from scripts.benchmark.programs import ALGORITHMS, with_summary
from scripts.benchmark.shapes import SHAPES
from scripts.benchmark.tables import MISSED, at_least, at_most, table, with_section, without_targets


def python(code, limit=60):
    return measure([sys.executable, "-c", code], limit)


def cost(cpu, edges=100, megabytes=10, failure=""):
    return Cost(cpu, cpu, megabytes, failure, edges=edges)


def test_a_crash_and_a_time_out_are_told_apart():
    assert python("print('fine')").failure == ""
    assert python("[][0]").failure == "crashed: IndexError: list index out of range"
    assert python("import os; os.kill(os.getpid(), 15)").failure == "crashed: SIGTERM"
    assert python("import time; time.sleep(60)", limit=0.1).failure == "timed out at 0.1 s"
    assert "cannot start no-such-program" in measure(["no-such-program"], 60).failure


def test_peak_memory_is_the_childs():
    assert python("b'x' * 200_000_000").megabytes > 200 > python("pass").megabytes


def test_the_fastest_run_counts_unless_one_fails():
    assert fastest(iter([cost(3), cost(1), cost(2)]).__next__, runs=3, seconds=99).cpu == 1
    assert fastest(iter([cost(3), cost(1)]).__next__, runs=3, seconds=2).cpu == 3
    assert fastest(iter([cost(1), cost(2, failure="crashed")]).__next__, runs=3, seconds=99).failure == "crashed"


def test_commands_take_turns_and_one_that_fails_drops_out():
    order = []

    def command(name, *costs):
        remaining = iter(costs)
        return lambda: order.append(name) or next(remaining)

    quick = command("quick", cost(3), cost(1), cost(2))
    broken = command("broken", cost(5), cost(9, failure="crashed"))
    best = in_turns({"quick": quick, "broken": broken}, rounds=3)
    assert order == ["quick", "broken", "quick", "broken", "quick"]
    assert (best["quick"].cpu, best["broken"].failure) == (1, "crashed")


def test_a_run_that_was_cut_short_does_not_count():
    summary = "main\n  → main.f  line 1\n\ncha (published): 2 nodes, 1 edge, 0 unresolved calls\n"
    whole = with_summary(Cost(1, 1, 1, tail=summary))
    assert (whole.edges, whole.failure) == (1, "")
    assert with_summary(Cost(1, 1, 1, tail=summary + "Incomplete: the run was cut short.\n")).failure == "cut short"
    assert with_summary(Cost(1, 1, 1)).failure == "printed no graph"


def test_a_figure_is_judged_before_it_is_rounded():
    assert at_most(4, 4, "×") == "4.0× (≤ 4)"
    assert at_most(4.01, 4, "×") == f"4.0× (≤ 4) {MISSED}"
    assert at_least(19.9, 20, "×", 0) == f"20× (≥ 20) {MISSED}"


@pytest.mark.parametrize(
    ("large", "is_missed"),
    [
        (cost(14, edges=1000), False),
        (cost(16, edges=1000), True),
        (cost(14, edges=100), False),
        (cost(140, edges=10_000), False),
        (cost(10, edges=1000, megabytes=160), True),
        (cost(6, failure="timed out at 6 s"), True),
    ],
)
def test_a_shape_may_grow_as_its_size_or_its_graph_does(large, is_missed):
    assert (MISSED in " ".join(parts.stress_cells(cost(1), large))) == is_missed


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_is_python_that_grows_tenfold(name):
    small, large = (sum(1 for _ in ast.walk(ast.parse(SHAPES[name].source(n)))) for n in (30, 300))
    assert 9 < large / small < 11


def test_every_algorithm_has_a_target():
    assert list(parts.TIMES_PARSING) == ALGORITHMS


def test_only_a_sections_own_text_is_replaced():
    before = "a\n<!-- x -->\nold\n<!-- end -->\nb\n<!-- y -->\nkept\n<!-- end -->\n"
    assert with_section(before, "x", r"new \1") == before.replace("old\n", "\nnew \\1\n\n")
    with pytest.raises(BenchmarkError, match="no section"):
        with_section(before, "z", "")
    for name in ["machine", *parts.PARTS]:
        assert "a new table" in with_section(DOCUMENT.read_text(encoding="utf-8"), name, "a new table")


def test_a_table_keeps_its_columns():
    assert table(["a", "b"], [["x|y"]]) == "| a    | b |\n| ---- | - |\n| x\\|y |   |"


def test_the_document_gets_figures_without_their_targets():
    text = "Of (2) runs.\n\n" + table(["a", "b"], [[at_most(1600, 1500, " MB", 0), "x|y"], [at_least(5, 4, "×")]])
    assert without_targets(text) == "Of (2) runs.\n\n" + table(["a", "b"], [["1,600 MB", "x|y"], ["5.0×"]])


def test_the_stress_shapes_come_to_a_sentence_and_a_plot():
    growths = {"cha": {"chain": 1.0, "deep": 2.5}, "pycg": {"chain": None, "deep": 0.5}}
    sentence = parts.stress_sentence(growths)
    assert "2.5 times at most, for `cha` on `deep`" in sentence and "did not finish: `pycg` on `chain`" in sentence
    one, most, half = (
        float(dot.get("cx")) for dot in ElementTree.fromstring(plot_growths(growths)).findall("{*}circle")
    )
    assert most - one == pytest.approx(3 * (one - half), abs=0.3)


def test_the_plot_is_logarithmic_and_shows_a_crash_without_a_time():
    ours, others = {"a": cost(0.1), "b": cost(1)}, {"c": cost(10), "d": cost(0.5, failure="crashed: <module>")}
    svg = ElementTree.fromstring(plot("title", ours, others))
    a, b, c = (float(dot.get("cx")) for dot in svg.findall("{*}circle"))
    assert b - a == pytest.approx(c - b, abs=0.2) and a < b
    assert "crashed: <module>" in svg.itertext()


def test_a_standard_library_without_tests_is_refused(tmp_path):
    bare = tmp_path / "python"
    bare.write_text(f"#!/bin/sh\necho {tmp_path}\necho 3.13.0\n")
    bare.chmod(0o755)
    with pytest.raises(BenchmarkError, match="no `test` package"):
        inputs.standard_library(str(bare))
    (tmp_path / "test").mkdir()
    (tmp_path / "test" / "test_os.py").touch()
    assert inputs.standard_library(str(bare)) == (tmp_path, "3.13.0")
