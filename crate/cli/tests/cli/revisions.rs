use std::process::Command;

use expect_test::expect;
use serde_json::{Value, json};

use crate::{Folder, each, shop};

impl Folder {
    fn git(&self, line: &str) -> String {
        let identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
        let output =
            Command::new("git").current_dir(self.path("")).args(identity).args(line.split(' ')).output().unwrap();
        assert!(output.status.success(), "git {line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn commit(&self) {
        self.git("add --all");
        self.git("commit --quiet --allow-empty --message=change");
    }

    fn replace(&self, path: &str, old: &str, new: &str) {
        let text = std::fs::read_to_string(self.path(path)).unwrap();
        assert!(text.contains(old), "{old}");
        self.write(path, text.replace(old, new).as_bytes());
    }
}

fn repository() -> Folder {
    let folder = shop();
    folder.write(".gitignore", b"*.state\n");
    folder.git("init --quiet --initial-branch=main");
    folder.commit();
    folder
}

fn affected(folder: &Folder, line: &str) -> String {
    each(&folder.json(&format!("diff --git {line}"))["affected"], "name")
}

#[test]
fn a_change_lists_the_entry_points_and_tests_that_it_can_affect() {
    let folder = repository();
    folder.replace("shop/prices.py", "return str(x)", "'Its text.'\n    return (str(x))  # for people");
    assert_eq!(affected(&folder, "HEAD"), "");
    folder.replace("shop/prices.py", "RATE = 20", "RATE = 21");
    expect![[r#"
        fusion (full): the call graph is unchanged

        Changed
          shop.prices.tax

        Can affect 1 command
          shop.cli.run  (shop/cli.py:3)
            → shop.prices.tax

        Can affect 1 endpoint
          shop.web.cart  (shop/web.py:5)
            → shop.prices.total → shop.prices.tax

        Can affect 1 test
          tests.test_prices.test_total  (tests/test_prices.py:3)
            → shop.prices.total → shop.prices.tax
    "#]]
    .assert_eq(&folder.run("diff --git HEAD").stdout);
    assert_eq!(folder.git("status --porcelain"), " M shop/prices.py\n");

    folder.commit();
    folder.replace("shop/prices.py", "(str(x))", "repr(x)");
    assert_eq!(affected(&folder, "HEAD"), "shop.web.home tests.test_prices.test_label");
    assert_eq!(affected(&folder, "HEAD~1 HEAD"), affected(&folder, "HEAD~1..HEAD"));
    assert_eq!(affected(&folder, "HEAD~1 HEAD"), "shop.cli.run shop.web.cart tests.test_prices.test_total");
    let from_inside = folder.command("diff --git HEAD").current_dir(folder.path("tests")).output().unwrap();
    assert_eq!(String::from_utf8(from_inside.stdout).unwrap(), folder.run("diff --git HEAD").stdout);
}

#[test]
fn a_test_is_affected_through_its_fixtures_and_hooks() {
    let folder = repository();
    folder.write(
        "tests/conftest.py",
        b"import pytest\nfrom shop.prices import old\n@pytest.fixture\ndef price(): return old(1)\n",
    );
    folder.write(
        "tests/test_more.py",
        b"import unittest\nfrom shop.prices import old\ndef test_fixed(price): pass\n\
        class T(unittest.TestCase):\n    def setUp(self): old(1)\n    def test_set(self): pass\n",
    );
    folder.commit();
    folder.replace("shop/prices.py", "_older(x)\n", "_older(-x)\n");
    assert_eq!(affected(&folder, "HEAD"), "tests.test_more.T.test_set tests.test_more.test_fixed");
}

#[test]
fn three_dots_start_where_a_branch_began() {
    let folder = repository();
    folder.git("branch work");
    folder.replace("shop/cli.py", "tax", "label");
    folder.commit();
    folder.git("checkout --quiet work");
    assert_eq!([affected(&folder, "main"), affected(&folder, "main...")], ["shop.cli.run", ""]);
    folder.refuses("diff --git absent", "no revision `absent`");
    folder.refuses("diff --git HEAD --state cha.state", "add -a cha");
    folder.refuses("diff --git HEAD -a cha --state pyproject.toml", "left as it is");
    shop().refuses("diff --git HEAD", "not a git repository");
}

#[test]
fn an_inserted_lambda_leaves_the_others_alone() {
    let program = |first| {
        format!(
            "def a(): pass\ndef b(): pass\ndef c(): pass\ndef f():\n{first}    (lambda: a())()\n    (lambda: (lambda: b())())()\n"
        )
    };
    let folder = Folder::with(&[("old/m.py", &program("")), ("new/m.py", &program("    (lambda: c())()\n"))]);
    for algorithm in ["fusion", "cha", "pycg"] {
        let diff = folder.json(&format!("diff old new -a {algorithm}"));
        let added = json!({"m.c": [], "m.f": ["m.f.<lambda1>"], "m.f.<lambda1>": ["m.c"]});
        assert_eq!(
            [&diff["added"], &diff["removed"], &diff["addedNodes"]],
            [&added, &json!({}), &json!(["m.f.<lambda1>"])]
        );
        assert_eq!(diff["renamed"]["m.f.<lambda2>.<lambda1>"], "m.f.<lambda3>.<lambda1>");
        let back = folder.json(&format!("diff new old -a {algorithm}"));
        assert_eq!([&back["added"], &back["removed"]], [&json!({}), &added]);
    }
}

#[test]
fn a_saved_state_gives_the_patch_of_a_full_run() {
    let folder = repository();
    let edits: [&dyn Fn(); 7] = [
        &|| folder.replace("shop/prices.py", "str(x)", "tax(x)"),
        &|| folder.write("shop/kinds.py", b"class A:\n    def go(self): pass\ndef use(x): (lambda: x.go())()\n"),
        &|| {
            folder.write(
                "tests/test_kinds.py",
                b"from shop.kinds import *\nclass B(A):\n    def go(self): pass\ndef test_use(): use(B())\n",
            )
        },
        &|| folder.replace("shop/kinds.py", "use(x): ", "use(x): (lambda: len(x))(); "),
        &|| folder.replace("shop/prices.py", "RATE = 20", "RATE = 0"),
        &|| folder.replace("pyproject.toml", "shop.cli:run", "shop.prices:old"),
        &|| {
            std::fs::remove_file(folder.path("shop/kinds.py")).unwrap();
            folder.replace("shop/prices.py", "RATE = 0", "RATE = 1")
        },
    ];
    let same = |revisions: &str| {
        let [full, followed]: [Value; 2] =
            ["", "--state cha.state"].map(|it| folder.json(&format!("diff --git {revisions} -a cha {it}")));
        assert_eq!(followed, full, "{revisions}");
    };
    for edit in edits {
        edit();
        same("HEAD");
        folder.commit();
        same("HEAD~1 HEAD");
    }
    let mut state = std::fs::read(folder.path("cha.state")).unwrap();
    state[100] ^= 1;
    folder.write("cha.state", &state);
    assert!(folder.run("diff --git HEAD~1 -a cha --state cha.state").stderr.contains("made again"));
    assert!(!folder.run("diff --git HEAD~1 -a cha --state cha.state").stderr.contains("made again"));
    assert!(folder.run("diff --git HEAD~1 -a cha --state cha.state --language full").stderr.contains("made again"));
}
