"""Call graphs of Python programs.

>>> import callscope
>>> graph = callscope.analyse(code="def greet(): pass\\ngreet()")
>>> graph.callers("greet")
['main']

Each function runs the `callscope` command that came with this package. The code under analysis is never run.
"""

import sys

from ._command import CallscopeError, CallscopeWarning
from ._graph import CallGraph, Reach, analyse, load
from ._notebook import load_ipython_extension
from ._score import Score, score

__all__ = [
    "CallGraph",
    "CallscopeError",
    "CallscopeWarning",
    "Reach",
    "Score",
    "analyse",
    "load",
    "load_ipython_extension",
    "score",
]

# In a notebook, `import callscope` is enough for `%%callscope`.
if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    load_ipython_extension(_shell)
