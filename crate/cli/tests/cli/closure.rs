//! The upper bound of `reach`: what is ruled out, and what is left open.

use expect_test::expect;
use serde_json::Value;

use crate::Folder;

/// The reason why a target is ruled out, or else the codes of its doubts.
fn verdict(folder: &Folder, options: &str) -> String {
    let outcome = folder.pipe("", &format!("reach {options} --strict --format json"));
    let reach: Value = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
    let codes = Vec::from_iter(reach["doubts"].as_array().unwrap().iter().map(|doubt| doubt["code"].as_str().unwrap()));
    match (outcome.code, reach["certain"].as_bool().unwrap()) {
        (0, true) => "reachable".to_owned(),
        (1, true) if codes.is_empty() => reach["reason"].as_str().unwrap().to_owned(),
        (3, false) => codes.join(" "),
        other => panic!("{other:?}: {reach}"),
    }
}

/// `cha` finds almost no chain, so its answers show the closure alone.
fn first_doubt(start: &str, others: &[(&str, &str)], to: &str) -> String {
    let main = format!("def target(): pass\ndef other(f): f()\n{start}\n");
    let folder = Folder::with(&[&[("main.py", main.as_str())], others].concat());
    let verdict = verdict(&folder, &format!(". -a cha --entry main.start --to {to}"));
    verdict.split(' ').next().unwrap().to_owned()
}

#[test]
fn an_open_call_is_no_doubt_about_what_is_never_named() {
    for start in ["def start(): len([])", "def start(f): f()", "import re\ndef start(): re.sub('a', 'b', 'a')"] {
        assert_eq!(first_doubt(start, &[], "main.target"), "never-named", "{start}");
    }
    assert_eq!(first_doubt("def start(f): f.run()", &[("tool.py", "def run(): pass")], "tool.run"), "never-imported");
}

#[test]
fn each_way_to_get_hold_of_a_function_is_a_doubt() {
    let cases = [
        ("def start(): other(target)", "main.target", "named"),
        ("def start(): return 'main:target'", "main.target", "spelled"),
        ("def start(name): globals()[name]()", "main.target", "computed-name"),
        ("class A:\n def on_key(s): 0\ndef start(k): getattr(A(), 'on_' + k)()", "A.on_key", "spelled"),
        ("class A:\n def off(s): 0\ndef start(k): getattr(A(), 'on_' + k)()", "A.off", "never-named"),
        ("@other\ndef kept(): pass\ndef start(): pass", "kept", "decorated"),
        ("class A:\n def __del__(s): 0\ndef start(b): b.__del__; A()", "A.__del__", "implicit"),
        ("class A:\n def __del__(s): 0\ndef start(): pass", "A.__del__", "never-named"),
    ];
    for (start, to, expected) in cases {
        assert_eq!(first_doubt(start, &[], to), expected, "{start}");
    }
}

#[test]
fn names_in_templates_settings_and_damaged_files_count() {
    let start = "class Order:\n def total(s): 0\ndef start(): return Order()";
    assert_eq!(first_doubt(start, &[("page.html", "<p>total</p>")], "Order.total"), "never-named");
    assert_eq!(first_doubt(start, &[("page.html", "{{ order.total }}")], "Order.total"), "other-file");
    assert_eq!(first_doubt(start, &[("app.ini", "hook = main:target")], "main.target"), "other-file");
    let broken = [("broken.py", "import main\ndef (: main.target()")];
    assert_eq!(first_doubt("def start(): import broken", &broken, "main.target"), "unread-code");
}

#[test]
fn plugins_that_are_found_at_run_time_are_left_open() {
    let start = "import importlib, pkgutil, plugins
def start():
    for found in pkgutil.iter_modules(plugins.__path__): importlib.import_module(found.name).setup()";
    let plugins = [("plugins/__init__.py", ""), ("plugins/pdf.py", "def setup(): pass")];
    assert_eq!(first_doubt(start, &plugins, "plugins.pdf"), "computed-import");
    assert_eq!(first_doubt(start, &plugins, "pdf.setup"), "named");
}

#[test]
fn dead_branches_count_for_neither_bound() {
    for test in ["False", "TYPE_CHECKING", "typing.TYPE_CHECKING"] {
        let text = format!("def a(): pass\ndef b(): pass\ndef start():\n if {test}: a()\n else: b()\n");
        let folder = Folder::with(&[("main.py", &text)]);
        assert_eq!(verdict(&folder, ". --from start --to a"), "never-named");
        assert_eq!(verdict(&folder, ". --from start --to b"), "reachable");
    }
}

#[test]
fn a_weaker_run_says_so_where_it_leaves_a_target_open() {
    let folder = Folder::with(&[("main.py", "def target(): pass\ndef start(f): f(len, name='target')\nlen([])\n")]);
    let of = |options| verdict(&folder, &format!(". --from start --to target {options}"));
    assert_eq!(of(""), "spelled unresolved");
    assert_eq!(of("--basis flow"), "spelled unresolved filtered");
    assert_eq!(of("-a cha"), "spelled unresolved algorithm language-profile");
    assert!(of("--set max-steps=1").ends_with("cut-short"));
}

#[test]
fn several_targets_are_answered_in_one_run() {
    let folder = Folder::with(&[
        ("app/main.py", "import store\ndef start(job): store.read(); job.finish('wipe')\n"),
        ("site/store/__init__.py", "def read(): pass\ndef write(): pass\ndef wipe(): pass\n"),
        ("site/store/admin.py", "def drop(): pass\n"),
        ("targets.txt", "\u{feff}# advisories\r\nstore.write\r\nstore.wipe  # again\r\n\r\nstore.admin.drop\r\n"),
    ]);
    expect![[r#"
        store.read is reachable in 1 step.

        main.start
          │ main.py:2  def start(job): store.read(); job.finish('wipe')
          → store.read

        store.write is not reachable: no code that may run names it or hands it over.

        No chain to store.wipe was found, but it is not ruled out.
          ? main.start has the string "wipe", which may name store.wipe
              main.py:2  def start(job): store.read(); job.finish('wipe')
          ? a call there has no known callee
              main.py:2  job.finish('wipe')

        store.admin.drop is not reachable: no code that may run imports its module.

        By fusion (full): 1 reachable, 2 ruled out, 1 left open.
    "#]]
    .assert_eq(&folder.run("reach app --lib site --to store.read --targets targets.txt").stdout);
    assert_eq!(folder.pipe("", "reach app --lib site --targets targets.txt").code, 1);
    assert_eq!(folder.pipe("", "reach app --lib site --targets targets.txt --strict").code, 3);
}

#[test]
fn an_ending_must_have_one_owner() {
    let folder = Folder::with(&[("a.py", "def run(): pass\ndef only(): run()\n"), ("b.py", "def run(): pass\n")]);
    assert_eq!(verdict(&folder, ". --from only --to a.run"), "reachable");
    folder.refuses("reach . --from only --to run", "a.run");
}
