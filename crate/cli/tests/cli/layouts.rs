//! Projects as they lie on disk. In each, `# path` starts a file.

use serde_json::Value;

use crate::Folder;

const ALGORITHMS: [&str; 6] = ["pycg", "nocfg", "jarvis", "andersen", "cha", "fusion"];

pub fn project(text: &str) -> Folder {
    let files = text.split("\n# ").skip(1).map(|file| file.split_once('\n').unwrap_or((file, "")));
    Folder::with(&Vec::from_iter(files))
}

/// The callees of a caller, without built-ins and the handling of paths.
pub fn callees(graph: &Value, caller: &str) -> String {
    let edges = graph["edges"].as_array().unwrap().iter().filter(|edge| edge["caller"] == caller);
    let is_shown =
        |name: &&str| !["<", "sys.", "os.path.", "pathlib.", "site."].iter().any(|start| name.starts_with(start));
    Vec::from_iter(edges.map(|edge| edge["callee"].as_str().unwrap()).filter(is_shown)).join(" ")
}

/// Each as its code, its file and its message.
fn remarks(graph: &Value) -> Vec<String> {
    let coded = graph["diagnostics"].as_array().unwrap().iter().filter(|remark| remark["code"].is_string());
    coded.map(|remark| ["code", "file", "message"].map(|key| remark[key].as_str().unwrap()).join(": ")).collect()
}

#[track_caller]
fn all_find(text: &str, expected: &[(&str, &str)]) {
    let folder = project(text);
    for algorithm in ALGORITHMS {
        let graph = folder.json(&format!("analyze . -a {algorithm}"));
        for (caller, names) in expected {
            assert_eq!(callees(&graph, caller), *names, "callees of {caller} by {algorithm}");
        }
        assert!(graph["diagnostics"].as_array().unwrap().iter().all(|remark| remark["severity"] == "note"), "{graph}");
    }
}

#[test]
fn a_project_in_a_folder_imports_its_own_before_the_roots() {
    let text = "
# backend/pyproject.toml
# backend/tests/unit/test_pay.py
import utils
from shop.pay import charge
utils.run(), charge()
# backend/utils.py
def run(): pass
# utils.py
def run(): pass
# backend/shop/__init__.py
# backend/shop/pay.py
from . import tax
from backend.settings import load
def charge(): tax.rate(), load()
# backend/shop/tax.py
def rate(): pass
# backend/backend/__init__.py
# backend/backend/settings.py
def load(): pass";
    let expected = [
        ("backend.tests.unit.test_pay", "backend.shop.pay.charge backend.utils.run"),
        ("backend.shop.pay.charge", "backend.backend.settings.load backend.shop.tax.rate"),
    ];
    all_find(text, &expected);
}

#[test]
fn a_stray_init_does_not_hide_a_projects_folder() {
    let text = "
# web/__init__.py
# web/manage.py
if __name__ == '__main__': pass
# web/blog/__init__.py
# web/blog/views.py
from blog.models import save
save()
# web/blog/models.py
def save(): pass";
    all_find(text, &[("web.blog.views", "web.blog.models.save")]);
}

#[test]
fn services_with_the_same_names_stay_apart() {
    let service = |name: &str| {
        format!(
            "\n# {name}/src/app/__init__.py\n# {name}/src/app/utils.py\ndef f(): pass\
             \n# {name}/src/app/{name}.py\nfrom . import utils\ndef g(): utils.f()\
             \n# {name}/tests/test_it.py\nimport app.{name}\nfrom app.utils import f\nf(), app.{name}.g()"
        )
    };
    let expected = [
        ("a.tests.test_it", "app.a.g app.utils.f"),
        ("b.tests.test_it", "app.b.g b.src.app.utils.f"),
        ("app.b.g", "b.src.app.utils.f"),
    ];
    all_find(&(service("a") + &service("b")), &expected);
}

#[test]
fn a_script_sees_its_folder_first_but_a_member_of_a_package_does_not() {
    let text = "
# utils.py
def run(): pass
# main.py
import app.views
# tools/job.py
import utils, calendar, time
utils.run(), calendar.show(), time.sleep()
# tools/utils.py
def run(): pass
# tools/calendar.py
def show(): pass
# tools/time.py
def sleep(): pass
# app/views.py
import utils, logging
utils.run(), logging.warning()
# app/utils.py
def run(): pass
# app/logging.py
def warning(): pass
# jobs/run.py
import json
json.loads()
# jobs/json.py
import json";
    let expected = [
        ("tools.job", "time.sleep tools.calendar.show tools.utils.run"),
        ("app.views", "logging.warning utils.run"),
        ("jobs.run", "json.loads"),
    ];
    all_find(text, &expected);
}

#[test]
fn src_may_be_part_of_a_name() {
    let text = "
# main.py
import src.shop.cart
from src import words
src.shop.cart.add(), words.split()
# src/shop/cart.py
from ..words import split
def add(): split()
# src/words.py
def split(): pass";
    all_find(text, &[("main", "shop.cart.add words.split"), ("shop.cart.add", "words.split")]);
}

#[test]
fn edits_of_sys_path_are_read() {
    let edits = [
        "sys.path.insert(0, os.path.join(os.path.dirname(__file__), '..', 'b'))",
        "HERE = os.path.dirname(os.path.abspath(__file__))\nsys.path.append(HERE + '/../b')",
        "root = Path(__file__).resolve().parents[1]\nif str(root) not in sys.path: sys.path += [f'{root}/b']",
        "sys.path[:0] = [str(Path(__file__).parent.parent.joinpath('b'))]",
        "sys.path = ['../b'] + sys.path",
        "for name in ('missing', 'b'): sys.path.append(name)",
        "from sys import path\ndef prepare(): path.append(os.path.join(settings.BASE, 'b'))",
        "import site\nsite.addsitedir('/srv/app/b')",
        "import context",
    ];
    let script = |(index, edit)| {
        format!("\n# run/s{index}.py\nimport os, sys\nfrom pathlib import Path\n{edit}\nimport lib\nlib.f()")
    };
    let text = String::from_iter(edits.iter().enumerate().map(script))
        + "\n# run/context.py\nimport sys\nsys.path.append('b')\n# b/lib.py\ndef f(): pass\
           \n# tests/conftest.py\nimport sys\nsys.path.insert(0, 'a')\n# a/lib.py\ndef f(): pass\
           \n# tests/unit/test_it.py\nimport lib\nlib.f()\n# lib.py\ndef f(): pass";
    let names = Vec::from_iter((0..edits.len()).map(|index| format!("run.s{index}")));
    let expected = names.iter().map(|name| (name.as_str(), "b.lib.f")).chain([("tests.unit.test_it", "a.lib.f")]);
    all_find(&text, &Vec::from_iter(expected));
}

#[test]
fn one_package_may_lie_in_several_folders() {
    let text = "
# main.py
from acme import core, extra
import old.one, old.two, host.plug, acme.elsewhere
core.f(), extra.f(), old.one.f(), old.two.f(), host.plug.f(), acme.elsewhere.f()
# a/acme/core.py
def f(): pass
# b/acme/extra/__init__.py
def f(): pass
# a/old/__init__.py
__path__ = __import__('pkgutil').extend_path(__path__, __name__)
# a/old/one.py
def f(): pass
# b/old/__init__.py
__path__ = __import__('pkgutil').extend_path(__path__, __name__)
# b/old/two.py
def f(): pass
# host/__init__.py
import os
__path__.append(os.path.join(os.path.dirname(__file__), '..', 'plugins'))
# plugins/plug.py
def f(): pass";
    all_find(text, &[("main", "a.acme.core.f a.old.one.f acme.elsewhere.f b.acme.extra.f b.old.two.f plugins.plug.f")]);
}

#[test]
fn a_script_needs_no_extension() {
    let text = "
# bin/sweep
#!/usr/bin/env -S python3 -u
import sweep
sweep.f()
# bin/other
#!/bin/sh
python -m sweep (
# sweep
#!/usr/bin/python
import sweep
sweep.f()
# src/sweep/__init__.py
def f(): pass";
    all_find(text, &[("bin.sweep", "sweep.f"), ("sweep_script", "sweep.f")]);
}

#[test]
fn the_one_module_of_a_name_is_the_last_resort() {
    let text = "
# main.py
import shared, csv, yaml, flask
from users.models import save
shared.f(), csv.reader(), yaml.load(), flask.run(), save()
# libs/x/shared.py
def f(): pass
# libs/x/csv.py
def reader(): pass
# shop/__init__.py
# shop/yaml.py
def load(): pass
# examples/flask/app.py
# shop/users/__init__.py
# shop/users/models.py
def save(): pass";
    all_find(text, &[("main", "csv.reader flask.run libs.x.shared.f shop.users.models.save yaml.load")]);
    let note =
        "guessed-import: main.py: `shared` is taken to be libs/x/shared.py, the project's one module of that name";
    assert_eq!(remarks(&project(text).json("analyze ."))[0], note);
}

#[test]
fn computed_imports_and_annotations_go_by_the_same_path() {
    let text = "
# api/main.py
from importlib import import_module
import shop.cart
def exact(): import_module('shop.cart').add()
def partly(name): import_module(f'shop.plugins.{name}').load()
def typed(cart: 'shop.cart.Cart'): cart.total()
# api/shop/__init__.py
# api/shop/cart.py
def add(): pass
class Cart:
    def total(self): pass
# api/shop/plugins/one.py
def load(): pass
# shop/__init__.py
# shop/cart.py
def add(): pass
class Cart:
    def total(self): pass
# shop/plugins/two.py
def load(): pass";
    let graph = project(text).json("analyze . --basis annotation");
    assert_eq!(callees(&graph, "api.main.exact"), "api.shop.cart.add importlib.import_module");
    assert_eq!(callees(&graph, "api.main.partly"), "api.shop.plugins.one.load importlib.import_module");
    assert_eq!(callees(&graph, "api.main.typed"), "api.shop.cart.Cart.total");
}

#[test]
fn an_import_that_looks_like_the_projects_gets_a_warning() {
    let text = "
# main.py
import requests, twin, secret, build
from shop import gone, fast
from shop.lost import a, b
from shop.api_pb2 import Message
from gen.client.calls import get
from shop._version import version
import shop.skipped
try: import shop.optional
except ImportError: pass
# shop/__init__.py
# shop/cart.py
from .missing import x
from helpers import tidy
# shop/helpers.py
def tidy(): pass
# shop/fast.pyx
# shop/skipped.py
# a/twin.py
# b/twin.py
# .gitignore
*_pb2.py
secret.py
gen/
build/
# secret.py
# shop/api_pb2.py
# gen/client/calls.py
# build/lib/shop/__init__.py";
    expect_test::expect![[r#"
        unresolved-import: main.py: unresolved import: `twin` may be a/twin.py or b/twin.py
        ignored-module: main.py: this imports secret.py, which a .gitignore left out; name it too, to include it
        unresolved-import: main.py: unresolved import: shop/ has no module `gone`
        unresolved-import: main.py: unresolved import: shop/ has no module `lost`
        ignored-module: main.py: this imports shop/api_pb2.py, which a .gitignore left out; name it too, to include it
        ignored-module: main.py: this imports gen/client/calls.py, which a .gitignore left out; name it too, to include it
        unresolved-import: shop/cart.py: unresolved import: shop/ has no module `missing`
        unresolved-import: shop/cart.py: unresolved import: `helpers` may mean shop/helpers.py, whose folder is not on this file's search path"#]].assert_eq(&remarks(&project(text).json("analyze . --exclude skipped.py")).join("\n"));
}
