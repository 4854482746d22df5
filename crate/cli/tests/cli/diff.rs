use expect_test::expect;
use serde_json::{Value, json};

use crate::Folder;

const OLD: &str = "def a(): pass\ndef b(): pass\ndef run(): a()\n";
const NEW: &str = "def b(): pass\ndef c(): len([])\ndef run(): b()\n";
const USER: &str = "from work import run\nrun()\n";

fn versions() -> Folder {
    Folder::with(&[("old/work.py", OLD), ("old/main.py", USER), ("new/work.py", NEW), ("new/main.py", USER)])
}

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn text_lists_each_changed_name() {
    expect![[r#"
        + <builtin>.len
        - work.a
        + work.c
        +   → <builtin>.len
          work.run
        -   → work.a
        +   → work.b

        cha (published): 2 nodes and 2 edges added, 1 node and 1 edge removed
          incremental: updated 3 functions
    "#]]
    .assert_eq(&versions().run("diff old new -a cha").stdout);
    assert_eq!(versions().run("diff old old").stdout, "fusion (full): the call graph is unchanged\n");
}

#[test]
fn every_algorithm_gives_the_patch_and_only_cha_incrementally() {
    let folder = versions();
    for algorithm in callscope_core::algorithms() {
        let diff = parse(&folder.run(&format!("diff old new --format json -a {}", algorithm.id)).stdout);
        assert_eq!(diff["version"], 1);
        assert_eq!(
            diff["added"],
            json!({"<builtin>.len": [], "work.b": [], "work.c": ["<builtin>.len"], "work.run": ["work.b"]})
        );
        assert_eq!(diff["removed"], json!({"work.a": [], "work.run": ["work.a"]}));
        assert_eq!(
            [&diff["addedNodes"], &diff["removedNodes"]],
            [&json!(["<builtin>.len", "work.c"]), &json!(["work.a"])]
        );
        assert_eq!(diff.get("reanalysed").is_some(), algorithm.id == "cha");
    }
}

#[test]
fn entries_and_libraries_apply_to_both_versions() {
    let folder = versions();
    let diff = parse(&folder.run("diff old new -a cha --entry main --format json").stdout);
    assert_eq!([&diff["addedNodes"], &diff["removedNodes"]], [&json!(["work.b"]), &json!(["work.a"])]);

    folder.write("libs/tool.py", b"def use(): inner()\ndef inner(): pass\ndef unused(): inner()\n");
    folder.write("new/main.py", b"import tool\ntool.use()\n");
    let diff = parse(&folder.run("diff old new -a cha --lib libs --format json").stdout);
    assert_eq!([&diff["added"]["tool.use"], &diff["added"]["tool.unused"]], [&json!(["tool.inner"]), &Value::Null]);

    let gone = folder.pipe("", "diff old new --entry work.a");
    assert!(gone.code == 2 && gone.stderr.contains("in new"), "{}", gone.stderr);
}

#[test]
fn two_files_are_one_module_whatever_their_names() {
    let folder = Folder::with(&[("before.py", &format!("{OLD}x = (")), ("work.py", NEW)]);
    let named = folder.run("diff before.py work.py");
    assert!(
        named.stdout.contains("-   → work.a") && named.stderr.matches("before.py:").count() == 1,
        "{}",
        named.stderr
    );
    assert_eq!(folder.pipe(OLD, "diff - work.py").stdout, named.stdout);
    assert!(folder.pipe(OLD, "diff work.py -").stdout.contains("+   → work.a"));
}

#[test]
fn bad_input_names_the_cause() {
    let folder = versions();
    for (line, cause) in
        [("diff old absent", "cannot read absent"), ("diff - -", "only one version"), ("diff old", "<NEW>")]
    {
        let outcome = folder.pipe("", line);
        assert!(outcome.code == 2 && outcome.stderr.contains(cause), "{line}: {}", outcome.stderr);
    }
    assert!(folder.run("diff old new --package .").stderr.contains("no file in common"));
    let cut = folder.run("diff old new -a cha --set max-steps=1");
    assert!(cut.stdout.contains("Incomplete") && cut.stderr.contains("budget of 1 steps"), "{}", cut.stderr);
    assert!(cut.stderr.contains("Raise max-steps with --set."), "{}", cut.stderr);
}
