//! JARVIS's four modes: `--entry` and `--lib`, for every algorithm.

use std::io::Write;

use callscope_core::algorithms;

use crate::{Folder, counts};

const MAIN: &str = "\
import store
def save(): store.write()
def load(): store.read()
";

const STORE: &str = "\
from store.disk import flush
def write(): flush()
def read():
    import store.cache
    store.cache.fetch()
def repair():
    import store.broken
if __name__ == '__main__':
    import store.broken
";

pub fn application() -> Folder {
    Folder::with(&[
        ("app/main.py", MAIN),
        ("site/store/__init__.py", STORE),
        ("site/store/disk.py", "def flush(): sync()\ndef sync(): pass\ndef wipe(): sync()\n"),
        ("site/store/cache.py", "def fetch(): pass\n"),
        ("site/store/broken.py", "def (\n"),
    ])
}

fn edges(folder: &Folder, line: &str) -> String {
    let graph = folder.json(line);
    let edge = |edge: &serde_json::Value| format!("{}>{}", edge["caller"], edge["callee"]).replace('"', "");
    Vec::from_iter(graph["edges"].as_array().unwrap().iter().map(edge)).join(" ")
}

#[test]
fn every_algorithm_has_the_four_modes() {
    let folder = application();
    let saving = "store.disk.flush>store.disk.sync";
    for id in algorithms().into_iter().map(|algorithm| algorithm.id) {
        let edges = |options| edges(&folder, &format!("analyze app -a {id} {options}"));
        assert_eq!(edges(""), "main.load>store.read main.save>store.write", "{id}");
        assert_eq!(edges("--entry main.save"), "main.save>store.write", "{id}");
        assert_eq!(
            edges("--lib site"),
            format!(
                "main.load>store.read main.save>store.write {saving} store.read>store.cache.fetch \
                 store.write>store.disk.flush"
            ),
            "{id}"
        );
        let both = edges("--lib site --entry main.save");
        assert_eq!(both, format!("main.save>store.write {saving} store.write>store.disk.flush"), "{id}");
    }
}

#[test]
fn a_library_module_is_parsed_only_when_it_is_reached() {
    let folder = application();
    assert_eq!(folder.run("analyze app --lib site").stderr, "");
    folder.write("app/admin.py", b"import store\nstore.repair()\n");
    let warnings = folder.run("analyze app --lib site").stderr;
    assert!(warnings.contains("syntax error") && warnings.contains("<lib>/store/broken.py:1"), "{warnings}");
    assert_eq!(folder.run("analyze app --lib site --entry main").stderr, "");
}

#[test]
fn a_library_may_be_a_wheel_or_a_package_and_the_first_one_wins() {
    let folder = application();
    let mut wheel = zip::ZipWriter::new(std::fs::File::create(folder.path("store.whl")).unwrap());
    wheel.start_file("store.py", zip::write::SimpleFileOptions::default()).unwrap();
    wheel.write_all(b"def write(): packed()\ndef packed(): pass\n").unwrap();
    wheel.finish().unwrap();
    let edges = |options| edges(&folder, &format!("analyze app --entry main.save {options}"));
    assert_eq!(edges("--lib store.whl --lib site"), "main.save>store.write store.write>store.packed");
    assert_eq!(edges("--lib site/store --lib store.whl"), edges("--lib site"));
}

#[test]
fn the_application_hides_an_installed_copy_of_itself() {
    let folder = application();
    folder.write("app/store/__init__.py", b"import store.broken\ndef write(): pass\n");
    let stderr = folder.run("analyze app --lib site").stderr;
    assert!(stderr.contains("store/ has no module `broken`") && !stderr.contains("<lib>"), "{stderr}");
}

#[test]
fn a_library_calls_back_and_is_imported_by_a_string() {
    let folder = Folder::with(&[
        ("app/main.py", "import importlib\ndef job(): pass\nimportlib.import_module('space.pool').run(job)\n"),
        ("site/space/pool.py", "def run(job): job()\n"),
    ]);
    assert!(edges(&folder, "analyze app --lib site").ends_with("main>space.pool.run space.pool.run>main.job"));
}

#[test]
fn auto_takes_the_standard_library_of_the_python() {
    let folder = Folder::with(&[("main.py", "import os, shlex\nshlex.split('a')\nos.system('ls')\n")]);
    let edges = edges(&folder, "analyze main.py --lib auto");
    assert!(edges.contains("shlex.split>shlex.shlex.__init__") && edges.contains("main>os.system"), "{edges}");
    folder.refuses("analyze main.py --lib auto --python nowhere", "--lib auto needs Python");
}

#[test]
fn an_entry_may_be_a_class_or_a_public_name_and_brings_its_module() {
    let folder = Folder::with(&[
        ("shop/__init__.py", "from .cart import Cart, total\n"),
        ("shop/cart.py", "def tax(): pass\nrate = tax\ndef total(): rate()\nclass Cart:\n def add(self): tax()\n"),
        ("shop/unused.py", "print()\n"),
    ]);
    assert_eq!(edges(&folder, "analyze shop --entry shop.total"), "shop.cart.total>shop.cart.tax");
    assert_eq!(edges(&folder, "analyze shop --entry shop.cart.Cart"), "shop.cart.Cart.add>shop.cart.tax");
    assert_eq!(edges(&folder, "analyze shop --entry shop.unused"), "shop.unused><builtin>.print");
    folder.refuses("analyze shop --entry shop.cart.totl", "near names: shop.cart.total");
    folder.refuses("analyze shop --lib nowhere", "cannot read --lib nowhere");
}

#[test]
fn a_truth_for_the_application_does_not_judge_what_libraries_call() {
    let folder = application();
    folder.write("truth.json", br#"{"main.save": ["store.write"], "main.load": ["store.read"]}"#);
    let comparison = folder.json("compare app --lib site --truth truth.json -a fusion");
    assert_eq!(counts(&comparison["algorithms"][0]["score"]), [2, 0, 0]);
}

#[test]
fn one_use_of_a_decorator_in_a_library_does_not_pull_in_all_the_others() {
    let tasks: String = (0..700).map(|index| format!("@Task\ndef f{index}(job): job()\n")).collect();
    let init = "def __init__(self, f):\n  self.f = f\n";
    let library = format!("class Task:\n {init} def __call__(self, *args): return self.f(*args)\n{tasks}");
    let main = "import tasks\ndef job(): pass\ntasks.f699(job)\n";
    let folder = Folder::with(&[("app/main.py", main), ("site/tasks.py", &library)]);
    let edges = edges(&folder, "analyze app --lib site -a pycg --language full");
    assert!(edges.contains("tasks.f699>main.job") && !edges.contains("tasks.f698"), "{edges}");
}

#[test]
fn every_function_of_a_library_can_be_an_entry() {
    let folder = Folder::with(&[
        ("app/main.py", "import dep\n"),
        ("site/dep.py", "def unused():\n    import deeper\n    deeper.f()\n"),
        ("site/deeper.py", "def f(): pass\ndef g(): f()\n"),
    ]);
    for id in ["pycg", "nocfg", "jarvis", "andersen", "cha", "fusion"] {
        let graph = folder.json(&format!("analyze app --lib site -a {id} --entry @all"));
        assert_eq!(crate::links(&graph), ["deeper.g -> deeper.f", "dep.unused -> deeper.f"], "{id}");
    }
}
