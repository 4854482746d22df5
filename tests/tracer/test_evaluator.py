"""What the evaluator answers, and that no expression leaves its list."""

import json
import os
import subprocess
from pathlib import Path

import pytest

EVALUATOR = Path(__file__).resolve().parents[2] / "crate" / "core" / "python" / "evaluator.py"


@pytest.fixture
def ask(python, tmp_path):
    def run(questions, added=(), project=()):
        lines = [{"added": added, "project": project}, *questions]
        process = subprocess.run(
            [python, "-B", EVALUATOR],
            input="".join(json.dumps(line) + "\n" for line in lines),
            env={**os.environ, "PYTHONPATH": str(tmp_path)},
            capture_output=True,
            text=True,
            timeout=60,
            check=True,
        )
        complaint, *answers = map(json.loads, process.stdout.splitlines())
        return complaint or dict(zip(questions, answers))

    return run


def test_objects_and_callees_have_the_names_of_the_call_graph(ask):
    expected = {
        're.compile("p").match("p")': ("re.Match", None),
        're.compile("p").match("q")': ("None", None),
        're.compile("p").match': ("callable", "re.Pattern.match"),
        're.compile("p", 128)': ("re.Pattern", None),
        '"a".join': ("callable", "<**PyStr**>.join"),
        "(1).bit_length": ("callable", "<builtin>.int.bit_length"),
        'collections.Counter("ab").keys': ("callable", "<**PyDict**>.keys"),
        'struct.Struct("b").pack': ("callable", "struct.Struct.pack"),
        "builtins.ValueError": ("type", "<builtin>.ValueError"),
        'builtins.iter(literal("[1]"))': ("iterator", None),
    }
    assert {key: (answer["type"], answer.get("callee")) for key, answer in ask(list(expected)).items()} == expected


def test_no_way_leads_off_the_list(ask):
    questions = [
        "os.getcwd()",
        "os.path.exists",
        "os.path.join.__globals__",
        'builtins.eval("1")',
        'builtins.getattr("", "upper")',
        'builtins.__import__("os")',
        '"".__class__',
        "re.enum",
        "re._compile",
        "json.codecs.open",
        "json.tool.main()",
        "statistics.sys.modules",
        "string.Formatter()",
        "fractions.Fraction.register(builtins.int)",
        'pathlib.PurePath("a").__reduce__()',
        'json.JSONEncoder().iterencode(literal("[1]")).gi_frame',
        "(lambda: 1)()",
    ]
    assert {key: answer["outcome"] for key, answer in ask(questions).items()} == dict.fromkeys(questions, "refused")


def test_a_literal_is_only_a_literal(ask):
    assert ask(['literal("math.floor(1.5)")']).popitem()[1] == {"outcome": "raised"}


def test_an_added_library_offers_its_own_names_and_cannot_import_the_project(ask, tmp_path):
    (tmp_path / "app.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / "eager.py").write_text("import app")
    (tmp_path / "lazy.py").write_text("from os import getcwd\ndef own(): return 1\ndef plugin(): import app")
    answers = ask(["lazy.own()", "lazy.getcwd()", "lazy.plugin()"], ["lazy"], ["app"])
    assert [answer["outcome"] for answer in answers.values()] == ["value", "refused", "raised"]
    assert "app is a part of the project" in ask([], ["eager"], ["app"])
    assert not (tmp_path / "ran").exists()
