"""Run every algorithm over each folder of Python, and say how each run ended.

    python scripts/survey.py CALLSCOPE FOLDER...

It fails if any run does. docs/robustness.md has the folders that we survey, and the result.
"""

import argparse
import os
import subprocess
import sys

ALGORITHMS = ("pycg", "nocfg", "jarvis", "andersen", "cha", "fusion")


def ending(command: str, folder: str, algorithm: str) -> str:
    arguments = [command, "analyze", folder, "--algorithm", algorithm, "--format", "pycg"]
    run = subprocess.run(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    messages = run.stderr.decode(errors="replace")
    if run.returncode:
        print(messages[-2000:], file=sys.stderr)
        return f"FAILED ({run.returncode})"
    return "budget" if "Stopped" in messages and "max-steps" in messages else "finished"


def main() -> int:
    parser = argparse.ArgumentParser(description="Run every algorithm over each folder.")
    parser.add_argument("command", help="the built callscope")
    parser.add_argument("folders", nargs="+")
    options = parser.parse_args()
    print(f"| | {' | '.join(ALGORITHMS)} |\n|---|{'---|' * len(ALGORITHMS)}")
    has_failed = False
    for folder in options.folders:
        endings = [ending(options.command, folder, algorithm) for algorithm in ALGORITHMS]
        print(f"| {os.path.basename(os.path.normpath(folder))} | {' | '.join(endings)} |", flush=True)
        has_failed |= any(text.startswith("FAILED") for text in endings)
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
