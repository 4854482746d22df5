"""Traces every case of the suite in this one interpreter, as the page does, and writes the runs as JSON."""

import json
import sys
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
sys.path[:1] = [str(REPOSITORY / "scripts"), str(REPOSITORY / "crate" / "core" / "python")]

import record_case  # noqa: E402
import tracer  # noqa: E402

stubs = [str(record_case.SUITE / "stubs")]
cases = map(str, record_case.find_cases(record_case.SUITE))
Path(sys.argv[1]).write_text(json.dumps({case: tracer.trace(case, (), case, stubs) for case in cases}))
