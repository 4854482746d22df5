//! `callscope bench --audit`.

use expect_test::expect;

use crate::Folder;

const DEFINITIONS: &str = "def f(): pass\ndef g(): pass\n";
const BOTH: &str = r#"{"main": ["main.f", "main.g"]}"#;

/// Each case has a name, the code after the definitions, and a truth.
fn suite(cases: &[(&str, &str, &str)]) -> Folder {
    let folder = Folder::with(&[
        ("suite/suite.json", r#"{"stubs": "stubs", "errata": {"unlisted": "known to be wrong"}}"#),
        ("suite/stubs/stubbed.py", ""),
    ]);
    for (name, code, truth) in cases {
        folder.write(&format!("suite/{name}/main.py"), format!("{DEFINITIONS}{code}").as_bytes());
        folder.write(&format!("suite/{name}/callgraph.json"), truth.as_bytes());
    }
    folder
}

#[test]
fn wrong_truths_are_listed_with_their_edges() {
    let folder = suite(&[
        ("broken", "map([1], f)\n", BOTH),
        ("misplaced", "f(); id(1)\n", r#"{"main": ["main.f"], "main.f": ["<builtin>.id"]}"#),
        ("overwritten", "h = g\nh = f\nh()\n", BOTH),
        ("right", "import stubbed\nf(); g()\n", BOTH),
        ("typo", "f(); g()\n", r#"{"main": ["main.f", "main.g"], "main.g": ["main.absent"]}"#),
        ("typo_in_dead_code", "def h(): pass\n", r#"{"main.h": ["main.absent"]}"#),
        ("unlisted", "f(); g()\n", r#"{"main": ["main.f"]}"#),
    ]);
    let text = folder.run("bench suite --audit").stdout;
    let text =
        String::from_iter(text.lines().filter(|line| !line.starts_with("Suite:")).map(|line| format!("{line}\n")));
    expect![[r#"
        broken: contradicted: before any listed call, the program raised TypeError: 'function' object is not iterable
          listed, never called   main → main.f
          listed, never called   main → main.g

        misplaced: contradicted: every line and call ran, but not every edge
          listed, never called   main.f → <builtin>.id

        overwritten: contradicted: every line and call ran, but not every edge
          listed, never called   main → main.g

        typo: contradicted: the truth names a function that the program does not define
          listed, never called   main.g → main.absent
          listed, not defined    main.absent

        typo_in_dead_code: contradicted: the truth names a function that the program does not define
          listed, not defined    main.absent

        unlisted: contradicted: the run made calls that the truth lacks
          called, not listed     main → main.g

            6 contradicted: the truth is wrong
            1 confirmed: the run took every edge, and made no other call to the project's code
    "#]]
    .assert_eq(&text);
}

#[test]
fn a_run_does_not_refute_what_it_did_not_reach_or_cannot_see() {
    let cases = [
        ("absent_library", "import absent\nf(); g()\n", BOTH, "inconclusive"),
        ("data_file", "f(); g(); open('data.txt').read(); open('new.txt', 'w')\n", BOTH, "confirmed"),
        ("fails_later", "f()\ng(1)\n", BOTH, "inconclusive"),
        ("implicit_builtin", "sorted([], key=len)\n", r#"{"main": ["<builtin>.len"]}"#, "inconclusive"),
        ("needs_input", "input()\nf(); g()\n", BOTH, "inconclusive"),
        ("no_else", "h = g\nif __debug__:\n    h = f\nh()\n", BOTH, "inconclusive"),
        ("other_branch", "if f:\n    h = f\nelse:\n    h = g\nh()\n", BOTH, "inconclusive"),
        ("quits", "import os\nos.kill(os.getpid(), 9)\n", BOTH, "notRun"),
        ("raises_on_purpose", "f(); g()\nraise TypeError\n", BOTH, "confirmed"),
        ("short_circuit", "f() and g()\n", BOTH, "inconclusive"),
        ("table", "import sys\n{1: f, 2: g}[len(sys.argv)]()\n", BOTH, "inconclusive"),
        ("table_by_method", "{1: f, 2: g}.get(1)()\n", BOTH, "inconclusive"),
        ("ternary", "(f if __debug__ else g)()\n", BOTH, "inconclusive"),
        ("uncalled_caller", "def h(): g()\n", r#"{"main.h": ["main.g"]}"#, "inconclusive"),
    ];
    let folder = suite(&cases.map(|(name, code, truth, _)| (name, code, truth)));
    folder.write("suite/data_file/data.txt", b"");
    let audit = folder.json("bench suite --audit");
    let found = audit["cases"].as_array().unwrap().iter();
    let found = Vec::from_iter(found.map(|case| (case["name"].as_str().unwrap(), case["finding"].as_str().unwrap())));
    assert_eq!(found, cases.map(|(name, .., finding)| (name, finding)));
    assert!(!folder.path("suite/data_file/new.txt").exists());
}

#[test]
fn an_endless_program_is_stopped() {
    let folder = suite(&[("endless", "f()\nwhile True: pass\ng()\n", BOTH)]);
    let text = folder.run("bench suite --audit --timeout 4 --verbose").stdout;
    assert!(text.starts_with("endless: inconclusive: the program was stopped after 4 s"), "{text}");
    folder.refuses("bench suite --audit --format csv", "--audit writes text or json");
}
