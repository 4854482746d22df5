"""What a question costs on Django, once an analysis or a state has been saved."""

from __future__ import annotations

import json
import shutil
from functools import partial
from pathlib import Path

from . import inputs, machine
from .process import BenchmarkError, Command, in_turns, measure, prepare
from .tables import at_least, at_most, seconds, table

SAVED_SPEEDUP, MANY_TARGETS_SLOWDOWN, STATE_SPEEDUP = 10, 1.2, 4
TARGETS, ROUNDS, LIMIT_SECONDS = 50, 12, 60
START, REACHED = "django.core.handlers.wsgi.WSGIHandler", "django.urls.resolvers.get_resolver"
EDITED, LINE, ADDED = "django/utils/text.py", "    value = str(value)\n", "    capfirst(value)\n"


def repository_with_a_commit() -> Path:
    """A copy of Django whose last commit adds a call to one function."""
    folder = inputs.CACHE / "django-history"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(inputs.django() / "django", folder / "django")
    git: Command = ["git", "-C", folder, "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid"]
    commit: Command = [*git, "-c", "commit.gpgsign=false", "-c", "gc.auto=0", "commit", "--quiet", "--all", "--message"]
    prepare([*git, "init", "--quiet"])
    prepare([*git, "add", "--all"])
    prepare([*commit, "Django"])
    (folder / EDITED).write_text((folder / EDITED).read_text("utf-8").replace(LINE, LINE + ADDED, 1), "utf-8")
    prepare([*commit, "One more call"])
    return folder


def measure_questions(command: Path) -> str:
    folder = repository_with_a_commit()
    saved, state, targets = (inputs.CACHE / name for name in ("django.json", "django.state", "django-targets.txt"))
    run = partial(measure, limit=LIMIT_SECONDS, cwd=folder, is_question=True)
    follow: Command = ["diff", "--git", "HEAD~1", "HEAD", "-a", "cha", "--state", state]
    state.unlink(missing_ok=True)
    run([command, "analyze", ".", "--format", "json", "-o", saved])
    run([command, *follow])
    functions = [node["name"] for node in json.loads(saved.read_bytes())["nodes"] if node["kind"] == "function"]
    targets.write_text("\n".join([REACHED, *functions[:: len(functions) // TARGETS][1:TARGETS]]), "utf-8")

    lines: dict[str, Command] = {
        "`analyze`": ["analyze", "."],
        "`callers`, saved": ["callers", saved, REACHED],
        "`reach`, saved": ["reach", saved, "--from", START, "--to", REACHED],
        "`unused`, saved": ["unused", saved],
        "`reach`, one target": ["reach", ".", "--from", START, "--to", REACHED],
        "`reach`, fifty targets": ["reach", ".", "--from", START, "--targets", targets],
        "`analyze -a cha`": ["analyze", ".", "-a", "cha"],
        "`diff --git -a cha --state`": follow,
    }
    costs = in_turns({name: partial(run, [command, *words]) for name, words in lines.items()}, ROUNDS)
    for name, cost in costs.items():
        if cost.failure:
            raise BenchmarkError(f"{name} {cost.failure}")
    if "+   → django.utils.text.capfirst" not in costs["`diff --git -a cha --state`"].tail:
        raise BenchmarkError("the patch lacks the call that was added")

    rows, base = [], costs["`analyze`"]
    for name, cost in costs.items():
        if "saved" in name or "--state" in name:
            ratio = at_least(base.wall / cost.wall, STATE_SPEEDUP if "--state" in name else SAVED_SPEEDUP, "× faster")
        elif "fifty" in name:
            ratio = at_most(cost.wall / base.wall, MANY_TARGETS_SLOWDOWN, "× as long", 2)
        else:
            ratio, base = "", cost
        rows.append([name, seconds(cost.cpu), seconds(cost.wall), ratio])
    header = ["", "CPU time", "wall time", "against the last row without a ratio"]
    return f"On {machine.processor()}.\n\n{table(header, rows)}"
