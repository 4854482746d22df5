//! `callscope reach`.

use callscope_core::algorithms;
use expect_test::expect;

use crate::Folder;
use crate::libraries::application;

#[test]
fn a_shortest_chain_is_shown_with_its_source_lines() {
    expect![[r#"
        store.disk.sync is reachable in 3 steps.

        main.save
          │ main.py:2  def save(): store.write()
          → store.write
          │ <lib>/store/__init__.py:2  def write(): flush()
          → store.disk.flush
          │ <lib>/store/disk.py:1  def flush(): sync()
          → store.disk.sync

        By fusion (full).
    "#]]
    .assert_eq(&application().run("reach app --lib site --to store.disk.sync").stdout);
}

#[test]
fn every_algorithm_answers_with_the_exit_status() {
    let folder = application();
    for id in algorithms().into_iter().map(|algorithm| algorithm.id) {
        let code = |options| folder.pipe("", &format!("reach app --lib site -a {id} {options}")).code;
        assert_eq!(code("--to store.cache.fetch"), 0, "{id}");
        assert_eq!(code("--to store.cache.fetch --from main.save"), 1, "{id}");
        assert_eq!(code("--to store.cache.fetch --entry main.save"), 1, "{id}");
        assert_eq!(code("--to store.disk.wipe"), 1, "{id}");
    }
}

#[test]
fn the_target_may_be_re_exported_inherited_or_a_class() {
    let folder = Folder::with(&[
        ("app/main.py", "import web\nweb.Secure().open()\n"),
        ("site/web/__init__.py", "from .pools import Secure, Plain\n"),
        (
            "site/web/pools.py",
            "class Pool:\n def open(self): pass\nclass Secure(Pool): pass\nclass Plain:\n def f(s): 0\n",
        ),
    ]);
    for target in ["web.Secure.open", "web.pools:Pool.open()", "web.pools.Pool"] {
        let reach = folder.json(&format!("reach app --lib site --to '{target}'"));
        assert_eq!(reach["chain"][0]["to"], "web.pools.Pool.open", "{target}");
    }
    assert_eq!(folder.pipe("", "reach app --lib site --to web.Plain").code, 1);
}

#[test]
fn imports_and_class_bodies_are_followed() {
    let folder = Folder::with(&[
        ("app/main.py", "import plugin\n"),
        ("site/plugin.py", "class Rules:\n    table = eval('{}')\n"),
        ("site/unused.py", "def run(): exec('')\n"),
    ]);
    expect![[r#"
        eval is reachable in 3 steps.

        main
          │ main.py:1  import plugin
          → plugin (import)
          │ <lib>/plugin.py:1  class Rules:
          → plugin.Rules (class body)
          │ <lib>/plugin.py:2  table = eval('{}')
          → <builtin>.eval

        By fusion (full).
    "#]]
    .assert_eq(&folder.run("reach app --lib site --to eval").stdout);
    for target in ["builtins.exec", "unused.run"] {
        assert_eq!(folder.pipe("", &format!("reach app --lib site --to {target}")).code, 1);
    }
}

#[test]
fn the_source_of_the_target_may_be_absent() {
    let folder = Folder::with(&[("main.py", "import yaml\ndef read(hook):\n    hook()\n    yaml.safe_load('')\n")]);
    assert_eq!(folder.json("reach main.py --to yaml.safe_load")["chain"][0]["text"], "yaml.safe_load('')");
    let outcome = folder.pipe("", "reach main.py --to yaml.load --verbose");
    assert_eq!(outcome.code, 1);
    expect![[r#"
        No chain to yaml.load was found, but it is not ruled out. Its source is absent, so the name could not be checked; near names: yaml.safe_load.
          ? yaml may call yaml.load from code without source
              main.py:1  import yaml

        By fusion (full).
    "#]].assert_eq(&outcome.stdout);
}

#[test]
fn a_name_that_matches_nothing_is_refused_with_near_names() {
    let folder = application();
    folder.refuses(
        "reach app --lib site --to store.disk.flsh",
        "matches no function, class or module; near names: store.disk.flush",
    );
    folder.refuses("reach app --to stor.write", "near names: store.write");
    folder.refuses(
        "reach app --lib site --to store.read --from store.write",
        "no function, class or module of the application",
    );
}

#[test]
fn a_limit_that_is_reached_is_a_loss_and_a_doubt_in_its_line() {
    let table = String::from_iter((0..40).map(|number| format!("os.f{number}, ")));
    let text = format!("import os\ndef target(): pass\ndef start(k): dict(enumerate([{table}]))[k]('target')");
    let reach = Folder::with(&[("main.py", &text)]).pipe("", "reach . --from start --to target --format json").stdout;
    assert!(reach.contains(r#""library-names""#), "{reach}");

    let classes = (1..7).map(|at| format!("class C{at}: __call__ = C{}()\n", at - 1));
    let text = format!("class C0:\n def __call__(*all): pass\n{}def start(): C6()()", String::from_iter(classes));
    let losses = Folder::with(&[("main.py", &text)]).json("analyze main.py")["losses"].to_string();
    assert!(losses.contains(r#""code":"call-depth""#) && losses.contains(r#""text":"C6()()""#), "{losses}");
}
