"""`npm run benchmark`: arguments, and where the results go."""

from __future__ import annotations

import argparse
import sys
import time
from pathlib import Path

from . import machine
from .parts import PARSING, PARTS, Session, get_ready, stress_sentence
from .plot import plot, plot_growths
from .process import REPOSITORY, BenchmarkError
from .programs import ALGORITHMS
from .shapes import SHAPES
from .tables import MISSED, with_section, without_targets

DOCUMENT = REPOSITORY / "docs" / "performance.md"


def parse_arguments() -> argparse.Namespace:
    about = "Measure speed and memory against their targets. A whole run rewrites the figures in docs/performance.md."
    parser = argparse.ArgumentParser(prog="npm run benchmark --", description=about)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("-a", "--algorithm", action="append", choices=ALGORITHMS, help="only this one; repeatable")
    parser.add_argument("--shape", action="append", choices=SHAPES, help="only this stress shape; repeatable")
    parser.add_argument("--python", default=sys.executable, help="the Python whose standard library is analysed")
    parser.add_argument("--command", type=Path, help="measure this build of callscope instead of making one")
    parser.add_argument("--write", action="store_true", help="rewrite the figures of the parts named")
    arguments = parser.parse_args()
    for part in arguments.parts:
        if part not in PARTS:
            parser.error(f"there is no part {part!r}; the parts are: {', '.join(PARTS)}")
    if arguments.write and (arguments.algorithm or arguments.shape):
        parser.error("--write needs whole tables, so it does not go with --algorithm or --shape")
    return arguments


def write(session: Session, sections: dict[str, str]) -> None:
    document = DOCUMENT.read_text(encoding="utf-8")
    if "stress" in sections:
        sections = {**sections, "stress": stress_sentence(session.growths)}
        DOCUMENT.with_name("growth.svg").write_text(plot_growths(session.growths), encoding="utf-8")
    for name, text in sections.items():
        document = with_section(document, name, without_targets(text))
    DOCUMENT.write_text(document, encoding="utf-8")
    if "django" in sections and "peers" in sections:
        others = {PARSING: session.parsing, **session.peers}
        picture = plot("Django: CPU time of the whole process, and peak memory", session.on_django, others)
        DOCUMENT.with_suffix(".svg").write_text(picture, encoding="utf-8")
    print(f"Wrote {DOCUMENT.relative_to(REPOSITORY)}")


def main() -> None:
    arguments = parse_arguments()
    parts = [part for part in PARTS if part in arguments.parts or not arguments.parts]
    if not arguments.parts and arguments.algorithm and "fusion" not in arguments.algorithm:
        parts = [part for part in parts if part not in ("large", "applications")]
    command = arguments.command and arguments.command.resolve()
    algorithms, shapes = arguments.algorithm or ALGORITHMS, arguments.shape or list(SHAPES)
    session = Session(parts, algorithms, shapes, arguments.python, command)
    get_ready(session)

    start = time.monotonic()
    sections = {"machine": machine.describe()}
    print(sections["machine"])
    for part in parts:
        print(f"\n── {part} ──", flush=True)
        sections[part] = PARTS[part](session)
        print(sections[part])
    missed = sum(text.count(MISSED) for text in sections.values())
    print(f"\nTargets missed: {missed}. Measuring took {time.monotonic() - start:.0f} s.")
    if arguments.write or not (arguments.parts or arguments.algorithm or arguments.shape or command):
        if set(parts) <= {"page", "questions"}:
            # These name their own processor, and the other figures keep theirs.
            del sections["machine"]
        write(session, sections)


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
