"""Writes generated programs as lines of JSON, for crate/core/tests/properties.

python3 tests/properties/generate.py runnable 0..100
python3 tests/properties/generate.py runnable 17..18 --write FOLDER
"""

import argparse
import json
import random
import sys
import tempfile
from pathlib import Path

from extremes import extremes
from rewrite import reformatted, renamed
from runnable import runnable
from wild import wild

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "crate" / "core" / "python"))
import tracer  # noqa: E402


def listed(files):
    return [{"path": path, "text": text} for path, text in files.items()]


def write(files, folder):
    for file in files:
        path = Path(folder, file["path"])
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(file["text"].encode())


def with_run(seed):
    files = listed(runnable(seed))
    with tempfile.TemporaryDirectory() as folder:
        write(files, folder)
        return {"files": files, "run": tracer.trace(folder, (), folder)}


def with_variants(seed):
    files, choices = (wild if seed % 2 else runnable)(seed), random.Random(seed)
    with_new_names, old_names = renamed(files, choices)
    laid_out = {path: reformatted(text, choices) for path, text in files.items()}
    variants = [
        {"name": "renamed", "files": listed(with_new_names), "old_names": old_names},
        {"name": "reformatted", "files": listed(laid_out), "old_names": {}},
    ]
    return {"files": listed(files), "variants": variants}


KINDS = {"wild": lambda seed: {"files": listed(wild(seed))}, "runnable": with_run, "rewritten": with_variants}


def programs(kind, seeds):
    if kind == "extreme":
        for name, text, limit in extremes():
            yield {"name": name, "files": listed({"main.py": text}), "limit": limit}
    else:
        for seed in range(*map(int, seeds.split(".."))):
            yield {"name": f"{kind} {seed}", **KINDS[kind](seed)}


def main():
    parser = argparse.ArgumentParser(description="Generate Python programs.")
    parser.add_argument("kind", choices=[*KINDS, "extreme"])
    parser.add_argument("seeds", help="a range, as in 0..100")
    parser.add_argument("--write", metavar="FOLDER", help="write each program's files below this folder instead")
    options = parser.parse_args()
    for program in programs(options.kind, options.seeds):
        if not options.write:
            print(json.dumps(program), flush=True)
            continue
        name = program["name"].replace(" ", "-")
        write(program["files"], Path(options.write, name))
        for variant in program.get("variants", []):
            write(variant["files"], Path(options.write, f"{name}-{variant['name']}"))


if __name__ == "__main__":
    main()
