"""Runs inside Pyodide: writes a program's files, and traces it as CPython would run it; or serves another tool."""

import asyncio
import functools
import importlib
import json
import os
import re
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

PROJECT, LIBRARIES, TOOLS = Path("/project"), Path("/libraries"), Path("/callscope")
SITE_PACKAGES = Path("/site-packages")  # guest.ts fills it
CODING_LINE = re.compile(r"\A((?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+")


@functools.wraps(time.sleep)
def sleep(seconds: float) -> None:
    """Pyodide's own sleep cannot be interrupted at the time limit."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


class Loop(asyncio.BaseEventLoop):
    """Python's event loop without sockets. Pyodide's runs tasks from JavaScript, which not every browser can await."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, timeout: float) -> None:
        sleep(float("inf") if timeout is None else timeout)

    def _process_events(self, events: None) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


def write(folder: Path, files: list[dict[str, str]]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for file in files:
        path = folder / file["path"]
        path.parent.mkdir(parents=True, exist_ok=True)
        # The page holds decoded text, whatever its coding line says.
        path.write_bytes(CODING_LINE.sub(r"\1utf-8", file["text"]).encode(errors="replace"))


def start(tracer_source: str) -> Callable[[str], str]:
    class Policy(vars(asyncio.events)["_BaseDefaultEventLoopPolicy"]):  # type: ignore[misc]
        _loop_factory = Loop

    asyncio._set_running_loop(None)
    vars(asyncio.events)["_set_event_loop_policy"](Policy())
    asyncio.run, time.sleep = asyncio.runners.run, sleep  # type: ignore[assignment]

    write(TOOLS, [{"path": "callscope_tracer.py", "text": tracer_source}])
    sys.path[0] = str(TOOLS)
    tracer = importlib.import_module("callscope_tracer")
    vars(tracer)["HOST_FILE"] = start.__code__.co_filename
    SITE_PACKAGES.mkdir(exist_ok=True)

    def run(request: str) -> str:
        program = json.loads(request)
        os.chdir("/")
        write(PROJECT, program["files"])
        write(LIBRARIES, program["libraries"])
        os.chdir(PROJECT)
        module = program.get("module")
        path, arguments = (module["folder"], ["-m", module["name"]]) if module else (program["script"], [])
        result = tracer.trace(str(PROJECT / path), arguments, str(PROJECT), [str(SITE_PACKAGES), str(LIBRARIES)])
        for stream in (sys.stdout, sys.stderr):
            if not stream.closed:
                stream.flush()
        return json.dumps(result)

    return run


def start_evaluator(evaluator_source: str) -> Callable[[str], str]:
    """This interpreter is given no file of the project."""
    write(TOOLS, [{"path": "callscope_evaluator.py", "text": evaluator_source}])
    sys.path[0] = str(TOOLS)
    evaluator = importlib.import_module("callscope_evaluator").Evaluator()

    def run(question: str) -> str:
        try:
            return json.dumps(evaluator.answer(json.loads(question)))
        except KeyboardInterrupt:
            return json.dumps({"outcome": "timedOut"})

    return run


def start_solver(solving_source: str) -> Callable[[str], str]:
    write(TOOLS, [{"path": "callscope_solving.py", "text": solving_source}])
    sys.path[0] = str(TOOLS)
    solving = importlib.import_module("callscope_solving")
    time.sleep = sleep  # type: ignore[assignment]

    def run(request: str) -> str:
        problem = json.loads(request)
        reply = solving.solve(problem["source"], "solver.py", json.loads(problem["facts"]))
        sys.stdout.flush()
        return json.dumps(reply)

    return run
