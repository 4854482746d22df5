//! `callscope compare` and `callscope bench`.

use expect_test::expect;
use serde_json::{Value, json};

use crate::{Folder, counts};

/// Only a flow-sensitive algorithm knows that `old` is never called.
const OVERWRITTEN: &str = "def old(): pass\ndef new(): print()\nf = old\nf = new\nf()\n";

pub fn suite() -> Folder {
    Folder::with(&[
        ("suite/suite.json", r#"{"callees": "project"}"#),
        ("suite/flow/overwritten/main.py", OVERWRITTEN),
        ("suite/flow/overwritten/callgraph.json", r#"{"main": ["main.new"], "main.new": ["<builtin>.print"]}"#),
        ("suite/=dynamic/eval/__init__.py", ""),
        ("suite/=dynamic/eval/main.py", "def f(): pass\ndef g(): pass\ndef h(): pass\neval('f()')\ng()\nh()\n"),
        ("suite/=dynamic/eval/callgraph.json", r#"{"main": ["main.f", "main.g"]}"#),
        ("suite/=dynamic/eval/optional.json", r#"{"main": ["main.h"]}"#),
    ])
}

/// Cuts each table's column of times, which is its last.
fn without_times(text: &str) -> String {
    let cut = |block: &str| {
        let kept = block.lines().next().and_then(|heading| heading.find("F1").or(heading.find("FN")));
        let kept = kept.map_or(usize::MAX, |at| at + 2);
        block.lines().map(|line| line.chars().take(kept).collect::<String>() + "\n").collect::<String>()
    };
    text.split("\n\n").map(cut).collect::<Vec<_>>().join("\n")
}

#[test]
fn compare_scores_a_case_against_the_truth_beside_it() {
    let text = suite().run("compare suite/flow/overwritten -a pycg,jarvis").stdout;
    expect![[r#"
        algorithm  language   edges  unresolved  right  false  missing  precision  recall      F1
        ─────────  ─────────  ─────  ──────────  ─────  ─────  ───────  ─────────  ──────  ──────
        pycg       published      3           0      1      1        0      50.0%  100.0%   66.7%
        jarvis     published      2           0      1      0        0     100.0%  100.0%  100.0%

        Only calls to the project's own code are judged.

        pycg  jarvis  edge
        ────  ──────  ───────────────
         ✗      ·     main → main.old

        ✓ right   ✗ false   ○ missing   ● found, not judged   · not found

        There is no disagreement on the 2 other edges, which --verbose lists.
    "#]]
    .assert_eq(&without_times(&text));

    let comparison = suite().json("compare suite/=dynamic/eval -a jarvis");
    assert_eq!(counts(&comparison["algorithms"][0]["score"]), [1, 0, 1]);
    let missed = json!({"caller": "main", "callee": "main.f", "foundBy": [], "bases": {}, "verdict": "true"});
    assert!(comparison["edges"].as_array().unwrap().contains(&missed));
}

#[test]
fn compare_works_without_a_truth() {
    let text = Folder::with(&[]).pipe(OVERWRITTEN, "compare - -a pycg -a jarvis --verbose").stdout;
    let (_, edges) = text.split_once("\n\n").unwrap();
    expect![[r#"
        pycg  jarvis  edge
        ────  ──────  ──────────────────────────
         ●      ●     main → main.new
         ●      ·     main → main.old
         ●      ●     main.new → <builtin>.print

        ● found   · not found
    "#]]
    .assert_eq(edges);
}

#[test]
fn a_loose_truth_judges_all_edges_unless_told_otherwise() {
    let folder = Folder::with(&[("main.py", OVERWRITTEN), ("truth.json", r#"{"main": ["main.new"]}"#)]);
    let line = "compare main.py -a jarvis --truth truth.json";
    assert!(folder.run(line).stderr.contains("try --edges project"));
    assert_eq!(counts(&folder.json(line)["algorithms"][0]["score"]), [1, 1, 0]);
    assert_eq!(counts(&folder.json(&format!("{line} --edges project"))["algorithms"][0]["score"]), [1, 0, 0]);
}

#[test]
fn a_bad_truth_is_refused_with_the_cause() {
    let folder =
        Folder::with(&[("main.py", OVERWRITTEN), ("bad.json", "{\"a\": 1}"), ("other.json", r#"{"app": ["app.f"]}"#)]);
    folder.refuses("compare main.py --truth bad.json", "bad.json: not a call graph in PyCG's format");
    folder.write("stale.json", br#"{"main": ["main.gone", "<builtin>.len"]}"#);
    folder.refuses("compare main.py --truth stale.json", "defines none of the truth's functions, such as `main.gone`");
    folder.refuses("compare main.py --truth absent.json", "cannot read absent.json");
    for edges in ["all", "project"] {
        folder.refuses(&format!("compare main.py --truth other.json --edges {edges}"), "no caller in the truth is in");
    }
}

#[test]
fn a_setting_goes_to_the_algorithms_that_have_it() {
    let folder = Folder::with(&[("main.py", OVERWRITTEN)]);
    let runs = &folder.json("compare main.py -a pycg,andersen --set max-iterations=7")["algorithms"];
    assert_eq!(
        (&runs[0]["settings"]["max-iterations"], &runs[1]["settings"]["max-iterations"]),
        (&json!(7), &Value::Null)
    );
    folder.refuses("compare main.py -a andersen --set max-iterations=7", "there is no setting `max-iterations`");
}

#[test]
fn bench_pools_the_cases_of_a_folder() {
    let text = suite().run("bench suite -a pycg,jarvis --verbose").stdout;
    expect![[r#"
        pycg on =dynamic/eval
          missing  main → main.f

        pycg on flow/overwritten
          false    main → main.old

        jarvis on =dynamic/eval
          missing  main → main.f

        Complete (C) and sound (S) cases by category.

        category  cases  pycg  pycg  jarvis  jarvis
                            C     S       C       S
        ────────  ─────  ────  ────  ──────  ──────
        =dynamic      1   1/1   0/1     1/1     0/1
        flow          1   0/1   1/1     1/1     1/1
        total         2   1/2   1/2     2/2     1/2

        Precision (P) and recall (R) by category.

        category  cases    pycg    pycg  jarvis  jarvis
                              P       R       P       R
        ────────  ─────  ──────  ──────  ──────  ──────
        =dynamic      1  100.0%   50.0%  100.0%   50.0%
        flow          1   50.0%  100.0%  100.0%  100.0%
        total         2   66.7%   66.7%  100.0%   66.7%

        Exact cases by category. █ all, ▓ two thirds or more, ▒ a third or more, ░ some.

        category  cases   pycg  jarvis
        ────────  ─────  ─────  ──────
        =dynamic      1  0       0
        flow          1  0       1 ███
        total         2  0       1 ▒▒▒

        Cases, edges and cost.

        algorithm  language   complete  sound  TP  FP  FN
        ─────────  ─────────  ────────  ─────  ──  ──  ──
        pycg       published       1/2    1/2   2   1   1
        jarvis     published       2/2    1/2   2   0   1

        precision
        100% ┤                 b                                    a pycg
             │                                                      b jarvis
         90% ┤
             │
         80% ┤
             │
         70% ┤
             │                 a
         60% ┤
             │
         50% ┤
             └┬─────────┬─────────┬─────────┬─────────┬─────────┬
              50%       60%       70%       80%       90%       100% recall

        algorithm  language   precision     interval  recall    interval     F1
        ─────────  ─────────  ─────────  ───────────  ──────  ──────────  ─────
        pycg       published      66.7%   50.0–100.0   66.7%  50.0–100.0  66.7%
        jarvis     published     100.0%  100.0–100.0   66.7%  50.0–100.0  80.0%

        Suite: suite, 2 cases.
        Only calls to the project's own code are judged.
        Language profile: published for pycg, jarvis.
        Precision, recall and F1 are pooled over all edges.
        A complete case has no false edge, a sound one misses none, and an exact one is both.
        An interval holds 95% of 2000 resamples of the cases, with a fixed seed.
    "#]]
    .assert_eq(&without_times(&text));
    assert_eq!(counts(&suite().json("bench suite -a pycg --edges all")["algorithms"][0]["totals"]), [3, 2, 1]);
}

#[test]
fn bench_writes_tables_for_other_tools() {
    let written = |format| suite().run(&format!("bench suite -a pycg --format {format}")).stdout;
    let csv = written("csv");
    let csv = csv
        .lines()
        .map(|row| Vec::from_iter(row.split(',')))
        .map(|cells| [&cells[..16], &cells[18..]].concat().join(",") + "\n")
        .collect::<String>();
    expect![[r#"
        algorithm,language,basis,counted,row,category,case,true_positives,false_positives,false_negatives,precision,recall,f1,complete,sound,outcome,edges,lower_bound,precision_low,precision_high,recall_low,recall_high,suite,settings,entries
        pycg,published,name,project,case,'=dynamic,'=dynamic/eval,1,0,1,1.0,0.5,0.6666666666666666,1,0,finished,3,false,,,,,suite,,
        pycg,published,name,project,case,flow,flow/overwritten,1,1,0,0.5,1.0,0.6666666666666666,0,1,finished,3,false,,,,,suite,,
        pycg,published,name,project,pooled,,,2,1,1,0.6666666666666666,0.6666666666666666,0.6666666666666666,1,1,,6,false,0.5,1.0,0.5,1.0,suite,,
        pycg,published,name,project,per-project,,,2,1,1,0.75,0.75,0.6666666666666666,1,1,,6,false,,,,,suite,,
    "#]].assert_eq(&csv);
    assert!(written("markdown").contains("| PyCG      | published |     66.7% | 50.0–100.0 |  66.7% |"));
    assert!(written("latex").contains(r"PyCG & published & 66.7\% & 50.0--100.0 & 66.7\% &"));
    assert!(written("latex").contains(r"flow/overwritten & 50.0\% & 100.0\% \\"));
}

#[test]
fn bench_shows_both_profiles_and_either_mean_and_says_which() {
    let folder = suite();
    folder.write("suite/operators/add/main.py", b"class A:\n    def __add__(self, other): pass\nA() + 1\n");
    folder.write("suite/operators/add/callgraph.json", br#"{"main": ["main.A.__add__"]}"#);
    let benchmark = folder.json("bench suite -a pycg --both-profiles --only operators");
    let runs = benchmark["algorithms"].as_array().unwrap().iter();
    let seen = Vec::from_iter(runs.map(|run| (run["label"].as_str().unwrap(), counts(&run["totals"]))));
    assert_eq!(seen, [("pycg (published)", [0, 0, 1]), ("pycg (full)", [1, 0, 0])]);

    // Precision is 1, 1/2 and 0/0, which has no part in the mean. Recall is 1/2, 1 and 0.
    for format in ["text", "markdown", "latex"] {
        let written = folder.run(&format!("bench suite -a pycg --mean per-project --format {format}")).stdout;
        let totals = written.lines().find(|line| line.contains("published") && line.contains("0/3")).unwrap();
        assert!(totals.contains("75.0") && totals.contains("50.0"), "{totals}");
        for statement in ["means per project", "published for pycg", "project's own code"] {
            assert!(written.contains(statement), "{format} lacks {statement}");
        }
    }
    let tuned = folder.run("bench suite -a pycg,andersen --set max-iterations=7").stdout;
    assert!(tuned.contains("Settings: max-iterations=7 for pycg.\n"), "{tuned}");
    folder.refuses("bench suite --only oper", "there is no category or case oper");
}

#[test]
fn the_bundled_suite_is_the_repositorys_and_needs_no_checkout() {
    let folder = Folder::with(&[]);
    let on_disk = concat!(env!("CARGO_MANIFEST_DIR"), "/../../benchmark-suite");
    let output = folder.command("bench -a pycg --format json").arg(on_disk).unwrap();
    let totals = |benchmark: Value| {
        let totals = &benchmark["algorithms"][0]["totals"];
        (totals["cases"].as_u64().unwrap(), counts(totals))
    };
    let bundled = totals(folder.json("bench -a pycg"));
    assert_eq!(bundled, totals(serde_json::from_slice(&output.stdout).unwrap()));
    assert!(bundled.0 >= 60);
}

#[test]
fn a_bad_suite_is_refused() {
    let folder = Folder::with(&[("empty/main.py", ""), ("bad/a/main.py", ""), ("bad/a/callgraph.json", "[]")]);
    folder.refuses("bench empty", "no case found");
    folder.refuses("bench bad", "in bad: a/callgraph.json: not a call graph");
    folder.refuses("bench nowhere", "cannot read nowhere");
}
