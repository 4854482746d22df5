"""Run an application's tests, and note which library functions ran for the application. Needs Python 3.12 or later.

python applications_recorder.py PLAN.json      started by applications.py, in the application's folder

A function runs for the application if, going up the stack from it, the first frame that belongs to a side is the
application's. The application's side is its own files, and the functions through which a server enters it. The tests'
side is the tests' files, the tools installed for them, and the test clients that frameworks bring.
"""

from __future__ import annotations

import functools
import json
import os
import runpy
import sys
from types import CodeType, FrameType
from typing import Any

TEST_CLIENTS = (
    "/click/testing.py",
    "/django/core/management/commands/test.py",
    "/django/test/",
    "/fastapi/testclient.py",
    "/flask/testing.py",
    "/starlette/testclient.py",
    "/unittest/",
    "/wagtail/test/",
    "/werkzeug/test.py",
)
SERVER_ENTRIES = {
    ("/django/core/handlers/base.py", "BaseHandler.get_response"),
    ("/django/core/handlers/base.py", "BaseHandler.load_middleware"),
    ("/fastapi/applications.py", "FastAPI.__call__"),
    ("/flask/app.py", "Flask.__call__"),
}
ENTRY_NAMES = {name for _, name in SERVER_ENTRIES}


def record(plan: dict[str, Any]) -> None:
    root = os.getcwd() + os.sep
    tests = (*(root + path for path in plan["tests"]), plan["tools"])
    ran: dict[tuple[str, int, str], bool] = {}
    monitoring: Any = getattr(sys, "monitoring")  # noqa: B009 - the type checker may be on an older Python

    @functools.cache
    def side_of(file: str) -> str | None:
        if file.startswith(tests) or any(part in file.replace(os.sep, "/") for part in TEST_CLIENTS):
            return "tests"
        return "application" if file.startswith(root) else None

    def is_for_application(frame: FrameType | None) -> bool:
        while frame:
            file, name = frame.f_code.co_filename, frame.f_code.co_qualname
            if side := side_of(file):
                return side == "application"
            if name in ENTRY_NAMES and any(file.endswith(end) and name == entry for end, entry in SERVER_ENTRIES):
                return True
            frame = frame.f_back
        return False

    def on_start(code: CodeType, _: int) -> object:
        key = (code.co_filename, code.co_firstlineno, code.co_name)
        ran[key] = ran.get(key, False) or is_for_application(sys._getframe(1))
        return monitoring.DISABLE if ran[key] or side_of(code.co_filename) else None

    sys.path[0] = os.getcwd()
    sys.path.append(plan["tools"])
    monitoring.use_tool_id(monitoring.PROFILER_ID, "callscope")
    monitoring.register_callback(monitoring.PROFILER_ID, monitoring.events.PY_START, on_start)
    monitoring.set_events(monitoring.PROFILER_ID, monitoring.events.PY_START)
    try:
        if plan["run"][0] == "-m":
            sys.argv = plan["run"][1:]
            runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
        else:
            sys.argv = plan["run"]
            runpy.run_path(root + sys.argv[0], run_name="__main__")
    except SystemExit as end:
        # A few tests fail without a checkout of their project, which gives 1. What ran has still run.
        if end.code not in (None, 0, 1):
            raise
    monitoring.set_events(monitoring.PROFILER_ID, 0)
    with open(plan["output"], "w", encoding="utf-8") as output:
        json.dump([[*key, is_counted] for key, is_counted in list(ran.items())], output)


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as plan_file:
        record(json.load(plan_file))
