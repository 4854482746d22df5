//! Code without source: what typeshed says of it, and what it may call back.

use expect_test::expect;

use crate::{Folder, assert_links, graph_of, links};

#[test]
fn results_of_the_standard_library_have_their_types() {
    let graph = graph_of(
        "import sqlite3, sys
from pathlib import Path
def text(p): Path(p).read_text().strip()
def query(p, q): sqlite3.connect(p).execute(q).fetchone()
def binary(p): open(p, 'rb').read().decode()
",
    );
    let expected = [
        "text -> pathlib.Path.read_text",
        "text -> <**PyStr**>.strip",
        "query -> sqlite3.Connection.execute",
        "query -> sqlite3.Cursor.fetchone",
        "binary -> <builtin>.bytes.decode",
    ];
    assert_links(&graph, &expected, &[]);
    assert_eq!(graph["unresolved"].as_array().unwrap().len(), 0);
}

const CALLBACKS: &str = "import atexit, re
def tidy(): pass
def upper(match): return match[0].upper()
atexit.register(tidy)
re.sub('[a-z]', upper, 'text')
";

#[test]
fn a_callback_is_an_edge_only_if_it_runs_there_and_then() {
    assert_links(&graph_of(CALLBACKS), &["main ~> tidy", "main -> upper"], &["main -> tidy", "main ~> upper"]);
}

#[test]
fn a_hand_over_is_marked_in_a_chain_and_is_in_no_score() {
    let folder = Folder::with(&[("main.py", CALLBACKS)]);
    expect![[r#"
        main.tidy is reachable in 1 step.

        main
          │ main.py:4  atexit.register(tidy)
          → main.tidy (handed over to atexit.register)

        By fusion (full).
    "#]]
    .assert_eq(&folder.run("reach . --from main --to tidy").stdout);
    assert!(!folder.run("analyze . --format pycg").stdout.contains("    \"main.tidy\""));
    assert!(!links(&folder.json("analyze . -a pycg")).iter().any(|link| link.contains("~>")));
    assert_links(&folder.json("analyze . -a pycg --language full"), &["main ~> tidy"], &[]);
}

#[test]
fn a_repeated_hand_over_is_listed_once() {
    let graph = graph_of(&format!("{CALLBACKS}atexit.register(tidy)\n"));
    assert_eq!(graph["handovers"].as_array().unwrap().len(), 1);
    assert_eq!(graph["handovers"][0]["location"]["line"], 4);
}

#[test]
fn an_unknown_library_may_call_all_that_is_not_private() {
    let graph = graph_of(
        "import queues
class Job:
    def run(self): pass
    def _step(self): pass
class Worker(queues.Worker):
    def on_message(self): pass
def view(): pass
def unused(): pass
def start():
    queues.submit(Job(), routes=[('/', view)])
    Worker()
",
    );
    let present = ["start ~> Job.run", "start ~> view", "start ~> Worker.on_message"];
    assert_links(&graph, &present, &["start ~> Job._step", "start ~> unused"]);
}

#[test]
fn the_standard_librarys_hooks_are_reached() {
    let cases = [
        "import ast\nclass C(ast.NodeVisitor):\n def visit_Name(self, n): hook()\ndef start(t): C().visit(t)",
        "import logging\nclass C(logging.Handler):\n def emit(self, r): hook()\ndef start(): logging.getLogger().addHandler(C())",
        "import html.parser as p\nclass C(p.HTMLParser):\n def handle_data(self, d): hook()\ndef start(): C().feed('')",
        "import json\nclass C(json.JSONEncoder):\n def default(self, o): hook()\ndef start(): json.dumps(0, cls=C)",
        "import argparse\ndef start(): argparse.ArgumentParser().add_argument('n', type=hook)",
        "import unittest\nclass C(unittest.TestCase):\n def test_it(self): hook()\ndef start(): unittest.main()",
        "import signal\ndef start(): signal.signal(signal.SIGINT, hook)",
        "import multiprocessing\ndef start(): multiprocessing.Process(target=hook).start()",
        "import multiprocessing\ndef start(): multiprocessing.Pool().map(hook, [])",
        "import asyncio\ndef start(): asyncio.get_event_loop().call_soon(hook)",
        "import http.server as s\nclass C(s.BaseHTTPRequestHandler):\n def do_GET(self): hook()\ndef start(): s.HTTPServer(('', 0), C)",
    ];
    for case in cases {
        let folder = Folder::with(&[("main.py", &format!("def hook(*a): pass\n{case}\n"))]);
        assert_eq!(folder.pipe("", "reach . --from start --to hook").code, 0, "{case}");
    }
}

#[test]
fn getattr_may_answer_for_a_base_without_source() {
    let graph =
        graph_of("import web\nclass Row(web.Row):\n def __getattr__(s, name): pass\ndef start(): Row().size()\n");
    assert_links(&graph, &["start -> Row.__getattr__", "start -> web.Row.size"], &[]);
}

#[test]
fn a_model_replaces_one_symbol_under_its_real_name() {
    let folder = Folder::with(&[
        ("app/main.py", "import asyncio, attrs\n@attrs.define\nclass A: pass\nasyncio.sleep(1)\n"),
        ("site/asyncio/__init__.py", "def sleep(delay): _wait()\ndef _wait(): pass\n"),
    ]);
    let graph = folder.json("analyze app --lib site");
    assert_links(&graph, &["asyncio.sleep -> asyncio._wait", "main -> attrs.define"], &["main -> dataclasses.define"]);
}

#[test]
fn a_class_that_a_decorator_builds_again_keeps_its_methods() {
    let rebuilding = "def add_metaclass(meta):
    def wrapper(cls):
        members = cls.__dict__.copy()
        members.pop('__dict__', None)
        return meta(cls.__name__, cls.__bases__, members)
    return wrapper
";
    let main = "import compat
class Meta(type): pass
@compat.add_metaclass(Meta)
class Shape:
    def area(self): pass
def start(): Shape().area()
";
    let folder = Folder::with(&[("app/main.py", main), ("site/compat.py", rebuilding)]);
    for options in ["", "--lib site"] {
        assert_links(&folder.json(&format!("analyze app --basis flow {options}")), &["start -> Shape.area"], &[]);
    }
}

#[test]
fn a_guess_by_name_stays_out_of_modules_that_are_never_imported() {
    let folder = Folder::with(&[
        ("app/main.py", "import web\ndef view(request): request.redraw()\n"),
        ("site/web.py", "def debug():\n    import windows\n"),
        ("site/windows.py", "class Canvas:\n    def redraw(self): pass\nCanvas()\n"),
    ]);
    assert_links(&folder.json("analyze app --lib site"), &[], &["view -> windows.Canvas.redraw"]);
}

#[test]
fn unpickling_does_not_import_the_modules_of_old_names() {
    let fallback = "MOVED = {'Tkinter': 'windows'}
def _loads(data): __import__(MOVED[data])
loads = _loads
";
    let folder = Folder::with(&[
        ("app/main.py", "import pickle\ndef view(request): pickle.loads(request.body), request.redraw()\n"),
        ("site/pickle.py", fallback),
        ("site/windows.py", "class Canvas:\n    def redraw(self): pass\nCanvas()\n"),
    ]);
    let absent = ["view -> pickle._loads", "view -> windows.Canvas.redraw"];
    assert_links(&folder.json("analyze app --lib site"), &["view -> pickle.loads"], &absent);
}
