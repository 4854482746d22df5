"""The table of the standard library is what its script writes."""

import runpy
from pathlib import Path


def test_the_table_is_current():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/typeshed.py"))
    is_current = script["generate"]() == script["TABLE"].read_text(encoding="utf-8")
    assert is_current, "run scripts/typeshed.py"
