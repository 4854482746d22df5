"""Which edges a run gives, and under which names. Every Python must give the same."""

import pytest
import pythons


def test_lambdas_count_in_source_order_within_their_name(trace):
    run = trace("""
        def left(): pass
        def right(): pass
        pick = (lambda: left()) if False else (lambda: right())
        pick()
        class Box:
            @property
            def size(self): return (lambda: 1)()
            @size.setter
            def size(self, value): (lambda: 2)()
        Box().size = Box().size
        [(lambda n: n)(1) for _ in "a"]
    """)
    assert run.edges() == {
        "main -> main.<lambda2>",
        "main.<lambda2> -> main.right",
        "main -> main.Box.size",
        "main.Box.size -> main.Box.size.<lambda1>",
        "main.Box.size -> main.Box.size.<lambda2>",
        "main -> main.<lambda3>",
    }
    assert run.edges("builtin") == set()


def test_equal_lambdas_on_one_line_are_told_apart_by_column(trace, python):
    if pythons.version_of(python) < (3, 11):
        pytest.skip("code has no columns before 3.11")
    assert trace("pair = ('é', lambda: int(), lambda: int())\npair[2]()").edges() == {"main -> main.<lambda2>"}


def test_bodies_are_callers_and_comprehensions_are_not(trace):
    run = trace(
        {
            "main.py": """
            import tools
            class Outer:
                class Inner:
                    sizes = {n: [tools.size() for _ in "a"] for n in "a"}
        """,
            "tools.py": "def size(): pass\nsize()",
        }
    )
    assert run.edges() == {"main.Outer.Inner -> tools.size", "tools -> tools.size"}


def test_type_parameters_add_no_scope(trace, python):
    if pythons.version_of(python) < (3, 12):
        pytest.skip("the syntax is from 3.12")
    run = trace("""
        class Base: pass
        def base(): return Base
        class Slot[T](base()):
            def take[R](self): return (lambda: 1)()
        Slot().take()
    """)
    assert run.edges() == {"main -> main.base", "main -> main.Slot.take", "main.Slot.take -> main.Slot.take.<lambda1>"}


def test_a_generator_or_coroutine_is_called_where_it_is_created(trace):
    run = trace("""
        import asyncio, functools
        def count(*limits):
            yield 1
            yield 2
        async def fetch(): await asyncio.sleep(0)
        class Feed:
            def __call__(self): yield 1
        def spread(): return count(*[1])
        def bound(): return functools.partial(count, 1)()
        def instance(): return Feed()()
        def dropped(): count()
        def coroutine(): return fetch()
        def drain(*feeds):
            for feed in feeds:
                list(feed)
        drain(spread(), bound(), instance())
        asyncio.run(coroutine())
        dropped()
    """)
    assert {edge for edge in run.edges() if not edge.startswith("main ->")} == {
        "main.spread -> main.count",
        "main.bound -> main.count",
        "main.instance -> main.Feed.__call__",
        "main.dropped -> main.count",
        "main.coroutine -> main.fetch",
    }
    assert "main -> main.count" not in run.edges()
    assert run.edges(optional=True) == set()


def test_an_implicit_generator_call_is_kept_after_an_explicit_one(trace):
    run = trace("""
        class Row:
            def __iter__(self): yield 1
        def explicit(): list(Row().__iter__())
        def implicit(): return [cell for cell in Row()]
        explicit(), implicit()
    """)
    assert {"main.explicit -> main.Row.__iter__", "main.implicit -> main.Row.__iter__"} <= run.edges()


def test_a_call_whose_argument_raises_is_not_made(trace):
    run = trace("""
        def count(limit): yield limit
        try:
            len(count(1 / 0))
        except ZeroDivisionError:
            pass
    """)
    assert run.result["edges"] == []


def test_a_method_bound_to_a_callable_object_is_not_asked_for_its_name(trace):
    run = trace("""
        import types
        class Greeting:
            def __call__(self, guest): pass
            def __getattr__(self, name): raise SystemExit(name)
        types.MethodType(Greeting(), "Ada")()
    """)
    assert not run.result["partial"]
    assert run.edges() == {"main -> main.Greeting.__call__"}


def test_a_module_in_a_zip_file_is_a_library(trace):
    run = trace("""
        import sys, zipfile
        with zipfile.ZipFile("bundle.zip", "w") as bundle:
            bundle.writestr("packed.py", "def run(job): job()")
        sys.path.append("bundle.zip")
        import packed
        def job(): pass
        packed.run(job)
    """)
    assert not run.result["partial"]
    assert "main -> packed.run" in run.edges("library")
    assert run.edges(optional=True) == {"main -> main.job"}


def test_a_cache_hit_is_a_call(trace):
    run = trace("""
        import functools
        @functools.lru_cache
        def load(): pass
        def miss(): load()
        def hit(): load()
        miss(), hit()
    """)
    assert {"main.miss -> main.load", "main.hit -> main.load"} <= run.edges()


def test_calls_through_c_are_certain_and_through_python_libraries_optional(trace):
    run = trace("""
        import copy, threading
        def key(n): return n
        def work(): pass
        class Sheep:
            def __copy__(self): return self
            def __add__(self, other): return self
        def clone(): copy.copy(Sheep() + 1)
        def both(): copy.copy(Sheep()).__copy__()
        def spawn(): threading.Thread(target=work).start()
        sorted([1], key=key), clone(), both(), spawn()
    """)
    assert {"main -> main.key", "main.clone -> main.Sheep.__add__", "main.both -> main.Sheep.__copy__"} <= run.edges()
    assert run.edges(optional=True) == {"main.clone -> main.Sheep.__copy__", "main.spawn -> main.work"}


def test_the_cycle_collector_calls_for_nobody(trace):
    run = trace("""
        import gc
        def farewell(): print("gone")
        class Ring:
            def __del__(self): farewell()
        def make():
            ring = Ring()
            ring.next = ring
        make()
        gc.collect()
    """)
    assert run.edges() == {"main -> main.make", "main.Ring.__del__ -> main.farewell"}
    assert run.edges(optional=True) == set()


@pytest.mark.parametrize(
    ("code", "callees"),
    [
        ("ValueError(len(''))", "<builtin>.ValueError <builtin>.len"),
        ("('a'\n  .upper()\n  .split()\n  .pop())", "<**PyStr**>.upper <**PyStr**>.split <**PyList**>.pop"),
        ("{}.get(1), {1}.add(2), (1,).count(1)", "<**PyDict**>.get <**PySet**>.add <**PyTuple**>.count"),
        ("add = [].append; add(1); b''.decode()", "<**PyList**>.append <builtin>.bytes.decode"),
        ("with open(__file__) as file: file.read()", "<builtin>.open <**PyFile**>.read"),
        ("any(n for n in [1])", "<builtin>.any"),
        ("import os.path; join = os.path.join; join('a')", "os.path.join"),
        ("from random import choice; choice([1])", "random.choice"),
        ("from pathlib import Path; Path.cwd().exists()", "pathlib.Path.cwd pathlib.Path.exists"),
        ("import re; re.compile('a').match('a').end()", "re.compile re.Pattern.match re.Match.end"),
        ("import collections as c; c.deque().clear()", "collections.deque collections.deque.clear"),
        (
            "import threading\nclass Job(threading.Thread): pass\nJob().is_alive()",
            "threading.Thread.__init__ threading.Thread.is_alive",
        ),
        ("class Tool:\n  @staticmethod\n  def make(): pass\nassert Tool(), 'never'", ""),
    ],
)
def test_outside_callees_have_the_names_that_the_source_gives_them(trace, code, callees):
    run = trace(code)
    assert not run.result["partial"]
    assert {edge["callee"] for edge in run.result["edges"]} == set(callees.split())


def test_tracing_runs_none_of_the_programs_hooks(trace):
    run = trace("""
        class Nosy(type):
            def __getattribute__(cls, name): print(name)
            def __eq__(cls, other): print("eq")
        class Proxy(metaclass=Nosy):
            def __getattribute__(self, name): print(name)
            def __bool__(self): print("bool")
            def __call__(self, other): pass
        Proxy()(Proxy())
        id(Proxy())
    """)
    assert run.process.stdout == ""
    assert run.edges() == {"main -> main.Proxy.__call__"}


def test_module_names_follow_packages_and_src(trace):
    run = trace(
        {
            "main.py": "import shop.cart, loose.part",
            "src/shop/__init__.py": "def opening(): pass",
            "src/shop/cart.py": "import shop\nshop.opening()",
            "loose/part.py": "def fit(): pass\nfit()",
        }
    )
    assert run.edges() == {"shop.cart -> shop.opening", "loose.part -> loose.part.fit"}


def test_src_is_a_root_at_any_depth_but_not_in_a_package_or_on_a_clash(trace):
    files = dict.fromkeys(["api/src/app.py", "kit/__init__.py", "kit/src/part.py", "src/twin.py", "twin.py"], "")
    run = trace({**files, "main.py": "import api.src.app, kit.src.part, src.twin, twin"})
    names = [file["scopes"][0]["name"] for file in run.result["files"]]
    assert names == ["app", "kit", "kit.src.part", "main", "src.twin", "twin"]


def test_the_root_is_above_the_outermost_package_unless_given(trace):
    files = {"app/__init__.py": "", "app/run.py": "def go(): pass\ngo()"}
    assert trace(files, path="app/run.py").edges() == {"app.run -> app.run.go"}
    assert trace(files, "--package", "app", path="app/run.py").edges() == {"run -> run.go"}


def test_libraries_inside_the_root_are_not_the_project(trace):
    run = trace(
        {
            "main.py": """
                import sys
                sys.path.append("venv/site-packages")
                import installed, vendored
                installed.run(), vendored.run()
            """,
            "venv/site-packages/installed.py": "def run(): pass",
            "third_party/vendored.py": "def run(): pass",
        },
        "--lib",
        "third_party",
    )
    assert run.edges() == set()
    assert run.edges("library") == {"main -> installed.run", "main -> vendored.run"}


def test_a_declared_encoding_is_read(trace):
    run = trace({"main.py": "# coding: latin-1\r\ndef café(): pass\r\ncafé()\r\n".encode("latin-1")})
    assert run.edges() == {"main -> main.café"}
