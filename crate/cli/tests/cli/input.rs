//! Which files are read, and what their modules are called.

use expect_test::expect;

use crate::Folder;

fn modules(folder: &Folder, arguments: &str) -> String {
    let graph = folder.json(&format!("analyze {arguments}"));
    let modules = graph["nodes"].as_array().unwrap().iter().filter(|node| node["kind"] == "module");
    modules.map(|node| node["name"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

fn shop() -> Folder {
    let paths =
        ["run.py", "src/shop/__init__.py", "src/shop/pay/__init__.py", "src/shop/pay/card.py", "tests/check.py"];
    Folder::with(&paths.map(|path| (path, "")))
}

#[test]
fn the_root_is_the_folder_given_or_the_parent_of_the_outermost_package() {
    let folder = shop();
    let everything = "run shop shop.pay shop.pay.card tests.check";
    assert_eq!(modules(&folder, "."), everything);
    assert_eq!(modules(&folder, "tests src run.py ./run.py"), everything);
    assert_eq!(modules(&folder, "src/shop/pay/"), "shop.pay shop.pay.card");
    assert_eq!(modules(&folder, "tests/../src/shop/pay/card.py"), "shop.pay.card");
    assert_eq!(modules(&folder, "src/shop/pay tests"), "check shop.pay shop.pay.card");
}

#[test]
fn package_sets_the_root() {
    let folder = shop();
    assert_eq!(modules(&folder, "src/shop --package src/shop"), "__init__ pay pay.card");
    assert_eq!(modules(&folder, "tests src/shop/pay --package ."), "shop.pay shop.pay.card tests.check");
    folder.refuses("analyze tests --package src", "tests is not inside --package src");
    folder.refuses("analyze run.py --package run.py", "is not a folder");
}

#[test]
fn standard_input_is_the_module_main() {
    let folder = Folder::with(&[("util.py", "def f(): pass"), ("main.py", "")]);
    assert_eq!(
        folder.pipe("len([])", "analyze - --format pycg").stdout,
        "{\n  \"<builtin>.len\": [],\n  \"main\": [\n    \"<builtin>.len\"\n  ]\n}\n"
    );
    assert!(folder.pipe("import util; util.f()", "analyze - util.py").stdout.contains("→ util.f"));
    folder.refuses("analyze - .", "standard input is read as main.py");
}

#[test]
fn what_is_not_the_project_is_skipped_unless_it_is_named() {
    let empty = ["app.py", "tool", ".tox/a.py", "env/pyvenv.cfg", "env/bin/b.py", "build/c.py", "app.pyc"];
    let folder = Folder::with(&empty.map(|path| (path, "")));
    folder.write(".gitignore", b"build/\n");
    assert_eq!(modules(&folder, "."), "app");
    assert_eq!(modules(&folder, ".tox"), "a");
    assert_eq!(modules(&folder, "build"), "c");
    assert_eq!(modules(&folder, "tool"), "tool");
}

#[test]
fn a_gitignore_holds_below_its_folder_unless_an_inner_one_overrules_it() {
    let empty = ["gen_a.py", "x/gen_b.py", "x/gen_c.py", "x/old.py", "x/deep/old.py", "y/gen_b.py", "y/old.py"];
    let folder = Folder::with(&empty.map(|path| (path, "")));
    folder.write(".gitignore", b"gen_*.py\n");
    folder.write("x/.gitignore", b"!gen_b.py\n/old.py\n");
    assert_eq!(modules(&folder, "."), "x.deep.old x.gen_b y.old");
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_bad_ones_do_not_stop_the_run() {
    let folder = Folder::with(&[("app/main.py", ""), ("shared/util.py", "")]);
    for (link, target) in [("app/loop", "."), ("app/lib", "../shared"), ("app/gone.py", "nowhere")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    assert_eq!(modules(&folder, "app"), "lib.util main");
    expect![[r#"
        warning: app/gone.py: cannot be read: it is a broken link
    "#]]
    .assert_eq(&folder.run("analyze app").stderr);
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let code = "# coding: latin-1\ndef café(): pass\n'é'; café()\n";
    let folder = Folder::with(&[("bom/main.py", &format!("\u{feff}{code}"))]);
    let latin1 = |text: &str| Vec::from_iter(text.chars().map(|character| character as u8));
    folder.write("latin/main.py", &latin1(code));
    folder.write("crlf/main.py", &latin1(&code.replace('\n', "\r\n")));
    folder.write("cr/main.py", &latin1(&code.replace('\n', "\r")));
    folder.write("wide/main.py", &Vec::from_iter(format!("\u{feff}{code}").encode_utf16().flat_map(u16::to_le_bytes)));
    let clean = folder.json("analyze bom");
    assert_eq!(clean["edges"][0]["callee"], "main.café");
    for variant in ["latin", "crlf", "cr", "wide"] {
        assert_eq!(folder.json(&format!("analyze {variant}")), clean, "{variant}");
    }
}

#[test]
fn a_syntax_error_is_a_warning_with_an_excerpt_and_the_rest_is_analysed() {
    let folder = Folder::with(&[("app/old.py", "def f(): pass\nprint 'é', 1\nf()\n")]);
    let outcome = folder.run("analyze app");
    assert!(outcome.stdout.contains("→ old.f"));
    expect![[r#"
        warning: syntax error: `print` without brackets is Python 2
         --> app/old.py:2:7
          |
        2 | print 'é', 1
          |       ^^^
    "#]]
    .assert_eq(&outcome.stderr);
}

#[test]
fn missing_input_is_refused() {
    let folder = Folder::with(&[("docs/index.md", "")]);
    folder.refuses("analyze nowhere.py", "cannot read nowhere.py");
    folder.refuses("analyze docs", "no Python file in docs");
    folder.refuses("analyze", "<PATH>");
}
