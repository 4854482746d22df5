//! Libraries as they are installed and shipped, and projects in archives and notebooks.

use std::io::Write;

use flate2::write::GzEncoder;
use serde_json::json;

use crate::Folder;
use crate::layouts::{callees, project};

fn sdist(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Default::default()));
    for (path, text) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        archive.append_data(&mut header, path, text.as_bytes()).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

/// The callees of `main` that have source in a library.
fn library_callees(folder: &Folder, line: &str) -> String {
    let graph = folder.json(line);
    let has_source = |name: &&str| {
        let mut nodes = graph["nodes"].as_array().unwrap().iter();
        nodes.any(|node| {
            node["name"] == *name && node["location"]["file"].as_str().is_some_and(|file| file.starts_with("<lib>"))
        })
    };
    Vec::from_iter(callees(&graph, "main").split(' ').filter(has_source)).join(" ")
}

#[test]
fn editable_installs_are_found_without_running_their_finders() {
    let folder = project(
        "
# app/main.py
import plain, mapped.inner, single, space.part, own
plain.f(), mapped.inner.f(), single.f(), space.part.f(), own.f()
# app/libs/own.py
def f(): pass
# one/src/plain.py
def f(): pass
# two/it's/__init__.py
# two/it's/inner.py
def f(): pass
# two/alone.py
def f(): pass
# two/part/__init__.py
def f(): pass
# site/one.pth
../one/src
../app/libs
# site/__editable__.two.pth
import __editable___two_finder; __editable___two_finder.install()",
    );
    let places = [("mapped", "two/it's"), ("single", "two/alone"), ("space.part", "two/part")];
    let mapping = places.map(|(name, path)| format!("'{name}': {:?}", folder.path(path))).join(", ");
    folder
        .write("site/__editable___two_finder.py", format!("MAPPING: dict[str, str] = {{{mapping}}}\n1 / 0").as_bytes());
    assert_eq!(library_callees(&folder, "analyze app --lib site"), "mapped.inner.f plain.f single.f space.part.f");
    assert!(callees(&folder.json("analyze app --lib site"), "main").contains("libs.own.f"));
}

#[test]
fn a_librarys_package_may_go_on_in_other_folders() {
    let text = "
# app/main.py
import acme.core, acme.mine, host.plug, shut.extra
acme.core.f(), acme.mine.f(), host.plug.f(), shut.extra.f()
# app/acme/__init__.py
__path__ = __import__('pkgutil').extend_path(__path__, __name__)
# app/acme/mine.py
def f(): pass
# a/acme/__init__.py
__import__('pkg_resources').declare_namespace(__name__)
# b/acme/core.py
def f(): pass
# a/host/__init__.py
__path__.append(__path__[0] + '/more')
# a/host/more/plug.py
def f(): pass
# a/shut/__init__.py
# b/shut/extra.py
def f(): pass";
    let folder = project(text);
    assert_eq!(library_callees(&folder, "analyze app --lib a --lib b"), "acme.core.f host.plug.f");
    assert_eq!(library_callees(&folder, "analyze app/main.py --lib a --lib b"), "acme.core.f host.plug.f");
}

#[test]
fn a_wheels_purelib_and_an_sdist_are_libraries() {
    let folder = project("\n# main.py\nimport pure, packed\npure.f(), packed.f()");
    let mut wheel = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    wheel.start_file("pure-1.data/purelib/pure.py", zip::write::SimpleFileOptions::default()).unwrap();
    wheel.write_all(b"def f(): pass").unwrap();
    folder.write("pure.whl", &wheel.finish().unwrap().into_inner());
    folder.write("packed.tar.gz", &sdist(&[("packed-1/src/packed/__init__.py", "def f(): pass")]));
    assert_eq!(library_callees(&folder, "analyze main.py --lib pure.whl --lib packed.tar.gz"), "packed.f pure.f");
}

#[test]
fn an_sdist_gives_the_graph_of_its_folder() {
    let long = format!("shop-1/src/shop/{}.py", "long".repeat(30));
    let files = [
        ("shop-1/bin/run", "#!/usr/bin/python3\nimport shop, shop.fast\nshop.f()"),
        ("shop-1/src/shop/__init__.py", "def f(): pass"),
        ("shop-1/src/shop/fast.pyx", ""),
        ("shop-1/LICENSE", "free"),
        (&long, "print()"),
    ];
    let (folder, bytes) = (Folder::with(&files), sdist(&files));
    folder.write("shop-1.tar.gz", &bytes);
    let graph = folder.json("analyze shop-1.tar.gz");
    assert_eq!((&graph, &*callees(&graph, "bin.run")), (&folder.json("analyze shop-1"), "shop.f"));
    folder.write("cut.tgz", &bytes[..bytes.len() / 2]);
    folder.refuses("analyze cut.tgz", "cut.tgz");
}

#[test]
fn a_compiled_module_goes_by_its_stub() {
    let text = "
# app/main.py
import fast, shell
fast.connect().cursor().again().fetch().decode()
fast.parse(1).left(), fast.DEFAULT.close(), fast.written(), shell.dumps()
# site/fast/__init__.py
from ._core import *
def written(): pass
# site/fast/__init__.pyi
def wrong() -> None: ...
# site/fast/_core.pyi
from typing import Self, overload
DEFAULT: Connection
def connect() -> Connection: ...
@overload
def parse(text: int) -> Tree: ...
@overload
def parse(text: str) -> None: ...
class Connection:
    def cursor(self) -> Cursor: ...
    def close(self) -> None: ...
class Cursor:
    def again(self) -> Self: ...
    def fetch(self) -> Tree: ...
class Tree:
    def left(self): ...
    def decode(self): ...
# site/shell/__init__.py
from .shell import *
# site/shell/__init__.pyi
def dumps() -> bytes: ...";
    let found = library_callees(&project(text), "analyze app --lib site --basis annotation").replace("fast._core.", "");
    let expected = "Connection.close Connection.cursor Cursor.again Cursor.fetch Tree.decode Tree.left connect parse";
    assert_eq!(found, format!("{expected} fast.written shell.dumps"));
}

const LAZY: &str = "
# lib/loader.py
import importlib, types
class Lazy(types.ModuleType):
    def __init__(self, name, table): self.homes = {item: home for home in table for item in table[home]}
    def __getattr__(self, name): return getattr(importlib.import_module('.' + self.homes[name], self.__name__), name)
# lib/zoo/__init__.py
import sys, loader
table = {'text': ['split']}
table['deep.image'] = ['draw']
sys.modules[__name__] = loader.Lazy(__name__, table)
# lib/zoo/text.py
def split(): pass
def draw(): pass
# lib/zoo/deep/__init__.py
# lib/zoo/deep/image.py
def draw(): pass
# lib/farm/__init__.py
from importlib import import_module
HOMES = {'plough': ('.field', 'till'), 'milk': 'farm.barn:milk', 'cut': 'zoo:split'}
PARTS = ['shed']
def __getattr__(name): return load(name)
# lib/farm/field.py
def till(): pass
# lib/farm/barn.py
def milk(): pass
# lib/farm/shed.py
def lock(): pass
# app/main.py
import zoo, farm
from zoo import draw
from farm import plough
draw(), zoo.split(), plough(), farm.milk(), farm.shed.lock()";

#[test]
fn a_lazy_module_gives_what_its_table_lists() {
    let folder = project(LAZY);
    let expected = "farm.__getattr__ farm.barn.milk farm.field.till farm.shed.lock loader.Lazy.__getattr__ \
                    zoo.deep.image.draw zoo.text.split";
    for algorithm in ["pycg", "nocfg", "jarvis", "andersen", "fusion"] {
        for input in ["app lib", "app --lib lib"] {
            let graph = folder.json(&format!("analyze {input} -a {algorithm} --language full --basis flow"));
            assert_eq!(callees(&graph, "main"), expected, "{input} by {algorithm}");
        }
    }
    assert!(!callees(&folder.json("analyze app lib -a pycg"), "main").contains("zoo."));
}

fn notebook(cells: &[&str], output: &str) -> Folder {
    let cell = |source| json!({"cell_type": "code", "source": source, "outputs": [output]});
    Folder::with(&[("nb.ipynb", &json!({"nbformat": 4, "cells": Vec::from_iter(cells.iter().map(cell))}).to_string())])
}

#[test]
fn an_error_stays_in_its_cell() {
    let cells =
        ["def a(): pass\ndef b(): pass\ndef c(): pass", "s = '''", "a()", "'''", "x = [", "b()", "]", "if s:", "c()"];
    let graph = notebook(&cells, "").json("analyze .");
    assert_eq!(callees(&graph, "nb"), "nb.a nb.b nb.c");
}

#[test]
fn magics_need_no_percent_sign_and_may_be_assigned() {
    let cells = ["def a(): pass\ndef b(): pass", "pip install numpy", "cd ../data", "x = %time a()", "%ls\nrun = b()"];
    let folder = notebook(&cells, "");
    assert!(!folder.run("analyze .").stderr.contains("warning"));
    assert_eq!(callees(&folder.json("analyze ."), "nb"), "nb.a nb.b");
}

#[test]
fn a_notebooks_size_is_that_of_its_code() {
    let folder = notebook(&["def a(): pass\na()"], &"x".repeat(11 << 20));
    assert_eq!(callees(&folder.json("analyze ."), "nb"), "nb.a");
}
