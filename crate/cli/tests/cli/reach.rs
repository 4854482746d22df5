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

/// The codes of the doubts about `main.target`, which nothing calls.
fn doubts(files: &[(&str, &str)], options: &str) -> Vec<String> {
    let (folder, command) = (Folder::with(files), format!("reach . --from main.start --to main.target {options}"));
    let outcome = folder.pipe("", &format!("{command} --format json"));
    let reach: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
    let codes = reach["doubts"].as_array().unwrap().iter().map(|doubt| doubt["code"].as_str().unwrap().to_owned());
    let codes = Vec::from_iter(codes);
    assert_eq!((outcome.code, &reach["certain"]), (1, &codes.is_empty().into()));
    assert_eq!(folder.pipe("", &format!("{command} --strict")).code, if codes.is_empty() { 1 } else { 3 });
    codes
}

#[test]
fn a_no_is_certain_only_if_nothing_on_the_way_could_hide_a_chain() {
    let program = |start: &str| format!("import re\ndef target(): pass\ndef other(f): f()\n{start}");
    let of = |start: &str, options| doubts(&[("main.py", &program(start))], options);
    let plain = "def start(): len([])";
    assert_eq!(of(plain, ""), [""; 0]);
    assert_eq!(of("def start(f): f()", ""), ["unresolved"]);
    assert_eq!(of("def start(f): (f or len)([])", ""), ["partly-resolved"]);
    assert_eq!(of("def start(): re.sub('a', 'b', 'a')", ""), ["library"]);
    assert_eq!(of(plain, "--set max-steps=1"), ["cut-short"]);
    assert_eq!(of(plain, "--basis flow"), ["filtered"]);
    assert_eq!(of(plain, "-a cha"), ["algorithm", "language-profile"]);
    assert_eq!(doubts(&[("main.py", &program(plain)), ("broken.py", "def (")], "")[..1], ["unread-code"]);
}

#[test]
fn a_limit_that_is_reached_is_a_loss_and_a_doubt() {
    let table = String::from_iter((0..40).map(|number| format!("os.f{number}, ")));
    let text = format!("import os\ndef target(): pass\ndef start(k): dict(enumerate([{table}]))[k]()");
    assert!(doubts(&[("main.py", &text)], "").contains(&"library-names".to_owned()));

    let classes = (1..7).map(|at| format!("class C{at}: __call__ = C{}()\n", at - 1));
    let text = format!("class C0:\n def __call__(*all): pass\n{}def start(): C6()()", String::from_iter(classes));
    let losses = Folder::with(&[("main.py", &text)]).json("analyze main.py")["losses"].to_string();
    assert!(losses.contains(r#""code":"call-depth""#) && losses.contains(r#""text":"C6()()""#), "{losses}");
}
