#!/usr/bin/env python3
"""Try `callscope reach --fixed-in` on real security releases, with a program that uses each fix and one that does not.

It fails if the first gets no chain to the function that was fixed, or the second gets one to any that differs. Where a
third uses the fix only through a template, that must not be ruled out. The programs are analysed, and never run.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from macro_suite import SuiteError, execute
from record_case import REPOSITORY

PAIRS = Path(__file__).with_name("fixes.json")
# The oldest releases have no wheels for today's Pythons. Only their text is read, so any will do.
WHEELS_FOR = ["--only-binary=:all:", "--python-version=3.8", "--platform=win_amd64", "--no-deps"]
MARKUPSAFE = "markupsafe==2.1.5"


def wheel(pin: str, cache: Path) -> Path:
    folder = cache / pin.replace("==", "-")
    if not list(folder.glob("*.whl")):
        execute(f"downloading {pin}", [sys.executable, "-m", "pip", "download", "-q", *WHEELS_FOR, "-d", folder, pin])
    return next(folder.glob("*.whl"))


def judge(pair: dict[str, str], command: str, cache: Path) -> bool:
    old, new = (wheel(f"{pair['package']}=={pair[version]}", cache) for version in ("installed", "fixed"))
    print(f"{pair['package']} {pair['installed']} → {pair['fixed']} ({pair['advisory']})")
    is_right = True
    for program in (name for name in ("calls", "spares", "hides") if name in pair):
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "main.py").write_text(pair[program], encoding="utf-8")
            words: list[str | Path] = [command, "reach", scratch, "--fixed-in", new, "--format", "json"]
            libraries: list[str | Path] = ["--lib", old, "--lib", wheel(MARKUPSAFE, cache), "--lib", "auto"]
            done = subprocess.run(words + libraries, capture_output=True, check=False)
        if not done.stdout:
            raise SuiteError(f"the analysis failed\n{done.stderr.decode(errors='replace')}")
        upgrade = json.loads(done.stdout)
        called = [answer["to"] for answer in upgrade["answers"] if answer["answer"] == "reachable"]
        ruled_out = [answer["to"] for answer in upgrade["answers"] if "reason" in answer]
        holds = {"calls": pair["function"] in called, "spares": not called, "hides": pair["function"] not in ruled_out}
        is_right &= holds[program]
        print(f"  {'right' if holds[program] else 'WRONG'}, the program that {program} it: {upgrade['summary']}")
    return is_right


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--callscope", default=str(REPOSITORY / "target" / "release" / "callscope"), help="the command")
    parser.add_argument("--out", type=Path, default=REPOSITORY / "target" / "fixes", help="where the wheels are kept")
    options = parser.parse_args()
    try:
        verdicts = [judge(pair, options.callscope, options.out) for pair in json.loads(PAIRS.read_bytes())]
    except (SuiteError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(f"{sum(verdicts)} of {len(verdicts)} pairs are right")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
