//! Facts, solvers, assignments and marking.

use std::collections::BTreeSet;
use std::fs;

use callscope_core::export::facts_as_tsv;
use callscope_core::{Project, suite};
use serde_json::{Value, json};

use crate::Folder;

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/facts-v1");
const DIRECT: &str = "def solve(facts):\n    named = {row.target: row.object for row in facts['allocate']}\n    \
                      return [(call.scope, named[call.callee]) for call in facts['call'] if call.callee in named]\n";

fn with_assignment(name: &str) -> Folder {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run(&format!("assignment {name} -o skeleton.py")).code, 0);
    assert_eq!(folder.run(&format!("assignment {name} --solution -o solution.py")).code, 0);
    folder
}

/// The cases on which the first two columns of a benchmark have different edges.
fn differing(bench: &Value) -> BTreeSet<String> {
    let [one, other] = [0, 1].map(|at| bench["algorithms"][at]["cases"].as_array().unwrap());
    let edges = |case: &Value| {
        ["correct", "extra", "edges", "outcome"].map(|key| [case[key].clone(), case["score"][key].clone()])
    };
    let unequal = one.iter().zip(other).filter(|(one, other)| edges(one) != edges(other));
    unequal.map(|(case, _)| case["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_facts_keep_the_relations_and_columns_of_version_1() {
    let folder = Folder::with(&[]);
    let stored = |name: &str| fs::read_to_string(format!("{FIXTURE}/{name}")).unwrap();
    let rows = facts_as_tsv(&serde_json::from_str(&stored("facts.json")).unwrap());
    let lines = rows.iter().flat_map(|(name, rows)| rows.iter().map(move |row| format!("{name}\t{row}\n")));
    assert_eq!(format!("version\t1\n{}", String::from_iter(lines)), stored("facts.tsv"));

    let today = folder.json(&format!("facts '{FIXTURE}/program'"));
    let before: Value = serde_json::from_str(&stored("facts.json")).unwrap();
    assert_eq!(folder.run(&format!("facts '{FIXTURE}/program' --format tsv -o out")).code, 0);
    for (name, _) in rows {
        let columns = |facts: &Value| Vec::from_iter(facts[name][0].as_object().unwrap().keys().cloned());
        assert_eq!(columns(&today), columns(&before));
        let file = fs::read_to_string(folder.path(&format!("out/{name}.facts"))).unwrap();
        assert_eq!(file.lines().count(), today[name].as_array().unwrap().len());
    }
    assert_eq!([&today["base"], &today["class"]], [&before["base"], &before["class"]]);
}

#[test]
fn the_reference_andersen_is_andersen_wherever_nothing_is_omitted() {
    let bench = with_assignment("andersen").json("bench -a andersen --solver solution.py --edges all");
    let (cases, differing) = (suite::bundled().unwrap().cases, differing(&bench));
    let within = Vec::from_iter(cases.iter().filter(|case| Project::of(case.files.clone()).facts().omitted.is_empty()));
    assert!(within.len() * 2 >= cases.len());
    assert_eq!(Vec::from_iter(within.iter().map(|case| &case.name).filter(|name| differing.contains(*name))), [""; 0]);
    assert!(!differing.is_empty(), "what is omitted should show somewhere");
}

#[test]
fn the_other_references_agree_with_the_algorithms_that_they_teach() {
    let only = "--only ladder,object_sensitivity,context_sensitivity --entry main";
    let bench = with_assignment("contexts").json(&format!("bench {only} -a andersen:k-object=2 --solver solution.py"));
    assert_eq!(differing(&bench), BTreeSet::new());
    let bench = with_assignment("cha").json("bench --only ladder --entry main -a cha --solver solution.py");
    assert_eq!(differing(&bench), BTreeSet::new());
}

#[test]
fn each_skeleton_runs_and_is_shown_its_smallest_failing_case() {
    for name in ["cha", "andersen", "contexts"] {
        let folder = with_assignment(name);
        let marked = folder.pipe("", &format!("mark solution.py skeleton.py --assignment {name} --only ladder"));
        assert_eq!(marked.code, 1);
        assert!(
            marked.stdout.starts_with("solution.py passes 9 of 9 cases.\nskeleton.py passes "),
            "{}",
            marked.stdout
        );
        assert!(marked.stdout.contains("The smallest that fails is ladder/") && marked.stdout.contains(" main → "));
        folder.refuses(&format!("assignment {name} -o skeleton.py"), "may hold your work");
    }
}

#[test]
fn a_folder_of_submissions_is_marked_on_a_lecturers_own_cases() {
    let folder = Folder::with(&[
        ("cases/large/main.py", "import util\nutil.f()\nprint(util.f)\n"),
        ("cases/large/util.py", "def f(): pass\n"),
        ("cases/small.py", "def f(): pass\nf()\n"),
        ("mine.py", DIRECT),
        ("handed/=ann.py", &format!("\u{feff}print('noise')\r\n{}", DIRECT.replace('\n', "\r\n"))),
        ("handed/bo/solver.py", "def solve(facts):\n    return []\n"),
        ("handed/cy.py", "def solve(facts):\n\n    return facts['calls']\n"),
        ("handed/di.py", "def solve(facts):\n    while True: pass\n"),
    ]);
    let marked = folder.run("mark handed --reference mine.py --cases cases --timeout 3");
    let expected = "submission,cases,passed,failed,not_run,score,smallest_failing_case,fault\n\
                    '=ann.py,2,2,0,0,1.0000,,\n\
                    bo/solver.py,2,0,2,0,0.0000,small,missing main → main.f\n\
                    cy.py,2,0,2,0,0.0000,small,handed/cy.py:3: KeyError: 'calls'\n\
                    di.py,2,0,1,1,0.0000,small,it ";
    assert!(
        marked.code == 0 && marked.stdout.replace('\\', "/").starts_with(expected),
        "{}{}",
        marked.stdout,
        marked.stderr
    );
}

#[test]
fn a_solver_is_compared_and_its_errors_name_its_line() {
    let folder = Folder::with(&[("main.py", "def f(): pass\ndef f(): pass\nf()\n"), ("mine.py", DIRECT)]);
    assert_eq!(
        folder.json("compare main.py -a cha --solver mine.py")["edges"][0]["foundBy"],
        json!(["cha", "mine.py"])
    );
    for (solver, message) in [
        ("def solve(facts)\n", "bad.py:1: SyntaxError"),
        ("x = 1\n", "bad.py:1: the file must define a function solve(facts)"),
        ("\ndef solve(facts): pass\n", "bad.py:2: solve must return (caller, callee) pairs, and it returned None"),
        ("def solve(facts): yield 'main'\n", "an edge is a pair of names"),
        ("import json\ndef solve(facts):\n    json.loads('')\n", "bad.py:3: json.decoder.JSONDecodeError"),
    ] {
        folder.write("bad.py", solver.as_bytes());
        folder.refuses("compare main.py --solver bad.py", message);
    }
    folder.refuses("compare main.py --solver absent.py", "absent.py");
}
