"""launch.py REPORT SECONDS PROGRAM ARGUMENT... runs a program, and writes what it cost to the file REPORT.

A child's peak memory starts at what its parent holds, so the parent has to be a process as small as this one.
"""

import os
import signal
import sys
import time

report, limit, *command = sys.argv[1:]
start = time.perf_counter()
child = os.fork()
if not child:
    try:
        os.execvp(command[0], command)
    except OSError as error:
        sys.exit(f"cannot start {command[0]}: {error.strerror}")
signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
signal.setitimer(signal.ITIMER_REAL, float(limit))
_, status, usage = os.wait4(child, 0)
signal.setitimer(signal.ITIMER_REAL, 0)
wall = time.perf_counter() - start
peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
with open(report, "w") as file:
    print(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, wall, peak_bytes, file=file)
