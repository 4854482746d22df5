//! The layouts that `callscope bench` reads.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Folder, counts};

const CODE: &str = "def f(): pass\nf()\n' '.join([])\n";
const TRUTH: &str = r#"{"main": ["main.f", "<str>.join"]}"#;

pub fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        archive.start_file(*path, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn exact_cases(folder: &Folder, arguments: &str) -> Vec<String> {
    let benchmark = folder.json(&format!("bench {arguments} -a jarvis"));
    let run = &benchmark["algorithms"][0];
    assert_eq!(run["totals"]["exact"], run["totals"]["cases"], "{arguments}");
    run["cases"].as_array().unwrap().iter().map(|case| case["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn jarvis_keeps_its_truths_in_a_parallel_folder() {
    let files = [
        ("Jarvis/dataset/micro/args/call/main.py", CODE),
        ("Jarvis/dataset/micro/direct calls/call/main.py", CODE),
        ("Jarvis/ground_truth/micro/args/call/callgraph.json", TRUTH),
        ("Jarvis/ground_truth/micro/args/call/main.py", "a_stray_copy()"),
        ("Jarvis/ground_truth/micro/direct_calls/call/callgraph.json", TRUTH),
        ("Jarvis/ground_truth/micro/lists/lost/callgraph.json", TRUTH),
    ];
    let folder = Folder::with(&files);
    folder.write("jarvis.zip", &zipped(&files));
    for suite in ["Jarvis", "jarvis.zip"] {
        assert_eq!(exact_cases(&folder, suite), ["args/call", "direct_calls/call"]);
    }
    assert!(folder.run("bench Jarvis -a pycg").stderr.contains("lists/lost/callgraph.json: there is no Python file"));
    let apart = "Jarvis/dataset/micro --truths Jarvis/ground_truth/micro";
    assert_eq!(exact_cases(&folder, apart), ["args/call", "direct_calls/call"]);
}

#[test]
fn a_zip_is_read_as_its_folder_whichever_system_made_it() {
    let manifest = r#"{"errata": {"args/wrong": "f is called"}}"#;
    let folder = Folder::with(&[]);
    for (top, separator) in [("", "/"), ("./", "/"), ("my suite/", "/"), ("suite\\", "\\"), ("a/b/c/", "/")] {
        let files = [
            ("suite.json", manifest),
            ("args/call/main.py", CODE),
            ("args/call/callgraph.json", TRUTH),
            ("args/wrong/main.py", CODE),
            ("args/wrong/callgraph.json", "{}"),
        ];
        let files = files.map(|(path, text)| (format!("{top}{}", path.replace('/', separator)), text));
        let mut files = Vec::from_iter(files.iter().map(|(path, text)| (path.as_str(), *text)));
        files.push(("__MACOSX/args/call/._main.py", "\0"));
        folder.write("suite.zip", &zipped(&files));
        assert_eq!(exact_cases(&folder, "suite.zip"), ["args/call"]);
    }
    assert!(folder.run("bench suite.zip -a pycg").stdout.contains("1 case, without the 1 in its errata"));
    assert_eq!(folder.json("bench suite.zip -a pycg --keep-errata")["algorithms"][0]["totals"]["cases"], 2);
}

#[test]
fn a_part_of_a_suite_keeps_its_names_conventions_and_stubs() {
    let folder = Folder::with(&[
        ("suite/suite.json", r#"{"callees": "project", "stubs": "stubs"}"#),
        ("suite/stubs/absent.py", ""),
        ("suite/args/call/main.py", &format!("import absent\n{CODE}")),
        ("suite/args/call/callgraph.json", r#"{"main": ["main.f"]}"#),
    ]);
    for part in ["suite/args", "suite/args/call/"] {
        assert_eq!(exact_cases(&folder, part), ["args/call"]);
    }
    assert_eq!(folder.json("bench suite/args --audit")["cases"][0]["finding"], "confirmed");
}

#[test]
fn a_bad_zip_is_refused() {
    let folder = Folder::with(&[("text.zip", "hello")]);
    folder.write("outside.zip", &zipped(&[("a/../../main.py", CODE)]));
    folder.refuses("bench text.zip", "text.zip is not a folder or a zip file");
    folder.refuses("bench outside.zip", "leads out of the archive");
}

#[test]
fn a_truth_recorded_from_tests_judges_only_what_ran() {
    let folder = Folder::with(&[
        ("suite/shop/shop.py", "def a(): b(); c(); len('')\ndef b(): pass\ndef c(): b()\n"),
        ("suite/shop/test_shop.py", "import shop\nshop.a()\n"),
        ("suite/shop/callgraph.json", r#"{"shop.a": ["shop.b"]}"#),
        ("suite/shop/judged.json", r#"{"callers": ["shop.a", "shop.b"], "callees": ["shop.a", "shop.b", "shop.c"]}"#),
    ]);
    let benchmark = folder.json("bench suite -a pycg");
    assert_eq!((counts(&benchmark["algorithms"][0]["totals"]), &benchmark["lowerBound"]), ([1, 1, 0], &json!(true)));
    assert!(folder.run("bench suite -a pycg --format latex").stdout.contains(r"$\geq$50.0\%"));
    let comparison = folder.json("compare suite/shop -a pycg");
    assert_eq!(counts(&comparison["algorithms"][0]["score"]), [1, 1, 0]);
}

#[test]
fn bench_splits_its_figures_by_kind_and_by_basis() {
    let program = "\
class Box:
    def __init__(self): pass
    def __eq__(self, other): pass
    @property
    def size(self): pass
    def open(self): pass
def unpack(box: Box): box.open()
Box().size
";
    let truth = r#"{"main": ["main.Box.__init__", "main.Box.size", "main.Box.__eq__"]}"#;
    let folder = Folder::with(&[("suite/boxes/one/main.py", program), ("suite/boxes/one/callgraph.json", truth)]);
    let run = &folder.json("bench suite -a fusion")["algorithms"][0];
    let kinds = ["call", "constructor", "attribute", "comparison"].map(|kind| crate::counts(&run["kinds"][kind]));
    assert_eq!(kinds, [[0, 1, 0], [1, 0, 0], [1, 0, 0], [0, 0, 1]]);
    assert_eq!(["flow", "annotation"].map(|basis| crate::counts(&run["bases"][basis])), [[2, 0, 1], [0, 1, 3]]);
    let text = folder.run("bench suite -a fusion").stdout;
    assert!(text.contains("by kind of edge") && text.contains("100.0 / 66.7"), "{text}");
}

#[test]
fn a_small_suite_keeps_the_names_of_its_cases() {
    let case = |folder: &str| [(format!("{folder}main.py"), CODE), (format!("{folder}callgraph.json"), TRUTH)];
    let folder = Folder::with(&[("shop/main.py", CODE), ("shop/callgraph.json", TRUTH)]);
    assert_eq!(exact_cases(&folder, "shop"), ["shop"]);
    for (top, name) in
        [("args/a/", "args/a"), ("small/args/a/", "args/a"), ("small/a/", "a"), ("shop/", "shop"), ("", "small")]
    {
        let files = case(top);
        folder.write("small.zip", &zipped(&files.each_ref().map(|(path, text)| (path.as_str(), *text))));
        assert_eq!(exact_cases(&folder, "small.zip"), [name]);
    }
    folder.write("earlier.json", format!(r#"{{".": {TRUTH}}}"#).as_bytes());
    assert_eq!(folder.json("bench shop -a cha --outputs mine=earlier.json")["algorithms"][1]["totals"]["exact"], 1);
}

#[test]
fn a_case_without_a_truth_or_with_a_syntax_error_is_named() {
    let folder = Folder::with(&[
        ("suite/a/misnamed/main.py", CODE),
        ("suite/a/misnamed/call_graph.json", TRUTH),
        ("suite/a/shouted/main.py", CODE),
        ("suite/a/shouted/callgraph.JSON", TRUTH),
        ("suite/b/broken/main.py", "def f(): pass\nf(\n"),
        ("suite/b/broken/callgraph.json", TRUTH),
        ("suite/c/bare/main.py", CODE),
    ]);
    let outcome = folder.run("bench suite -a pycg");
    let warned = Vec::from_iter(outcome.stderr.lines().map(|line| line.split(' ').nth(1).unwrap()));
    assert_eq!(warned, ["a/misnamed", "c/bare", "b/broken:"], "{}", outcome.stderr);
    assert!(outcome.stderr.contains("b/broken: main.py:") && outcome.stdout.contains("2 cases"));
}

const APPLICATION: &str = "import dep\ndef used(): dep.api()\ndef idle(): used()\n";
const DEPENDENCY: &str = "def api(): helper()\ndef helper(): pass\ndef unused(): helper()\n";

#[test]
fn a_case_states_its_root_exclusions_entries_and_libraries() {
    let scope = r#"{"root": "bin", "exclude": ["test_*"], "entries": ["app.used"], "libraries": ["../site"]}"#;
    let folder = Folder::with(&[
        ("suite/site/dep.py", DEPENDENCY),
        ("suite/shop/case.json", scope),
        ("suite/shop/setup.py", "print()"),
        ("suite/shop/bin/app.py", APPLICATION),
        ("suite/shop/bin/more/test_app.py", "syntax error"),
        ("suite/shop/callgraph.json", r#"{"app.used": ["dep.api"], "dep.api": ["dep.helper"]}"#),
    ]);
    assert_eq!(exact_cases(&folder, "suite --edges project"), ["shop"]);
    assert_eq!(folder.run("bench suite").stderr, "");
    let everything = folder.json("bench suite -a jarvis --entry @all");
    assert_eq!(
        everything["algorithms"][0]["cases"][0]["extra"],
        json!([["app.idle", "app.used"], ["dep.unused", "dep.helper"]])
    );
    assert!(everything["algorithms"][0]["totals"]["peakBytes"].as_u64().unwrap() > 0);
    for (scope, cause) in [(r#"{"roots": ""}"#, "unknown field `roots`"), (r#"{"root": "../.."}"#, "outside the suite")]
    {
        folder.write("suite/shop/case.json", scope.as_bytes());
        folder.refuses("bench suite", cause);
    }
}

#[test]
fn tests_can_be_the_entries_of_every_case() {
    let folder = Folder::with(&[
        ("suite/shop/app.py", "def a(): b()\ndef b(): pass\ndef idle(): b()\n"),
        ("suite/shop/checks/test_app.py", "import app\ndef test_a(): app.a()\n"),
        ("suite/shop/callgraph.json", r#"{"checks.test_app.test_a": ["app.a"], "app.a": ["app.b"]}"#),
    ]);
    assert_eq!(exact_cases(&folder, "suite --entry @tests"), ["shop"]);
    assert!(folder.run("bench suite --entry @tests").stdout.contains("start from @tests"));
    assert!(folder.run("bench --only showcase -a cha --entry @tests").stderr.contains("`@tests` names nothing"));
}

#[test]
fn pycgs_artifact_opens_as_it_is() {
    let folder = Folder::with(&[
        ("data/macro-benchmark/ground-truth-cgs/jump.json", r#"{"jump": ["jump_util.f"], "jump_util": []}"#),
        ("data/macro-benchmark/projects/jump/bin/jump.py", "import jump_util\njump_util.f()\n"),
        ("data/macro-benchmark/projects/jump/bin/jump_util.py", "def f(): pass\n"),
        ("data/macro-benchmark/projects/jump/tests/test_jump.py", "print()\n"),
        ("data/macro-benchmark/ground-truth-cgs/absent.json", r#"{"absent": ["absent.f"]}"#),
        ("data/macro-benchmark/theirs-cgs/jump.json", r#"{"jump": ["jump_util.f"]}"#),
        ("data/micro-benchmark/args/call/main.py", CODE),
        ("data/micro-benchmark/args/call/callgraph.json", TRUTH),
    ]);
    assert_eq!(exact_cases(&folder, "data/macro-benchmark"), ["jump"]);
    assert_eq!(exact_cases(&folder, "data"), ["args/call", "macro/jump"]);
    let outcome = folder.run("bench data/macro-benchmark --outputs theirs=data");
    assert!(
        outcome.stderr.contains("projects/absent/ has none") && !outcome.stderr.contains("may be"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn jarvis_artifact_opens_as_it_is() {
    let folder = Folder::with(&[
        ("site/dep.py", DEPENDENCY),
        ("Jarvis/dataset/macro_benchmark/pj/shop/src/app.py", &format!("{APPLICATION}def other(): len('')\n")),
        ("Jarvis/dataset/macro_benchmark/pj/shop/setup.py", "print()"),
        (
            "Jarvis/ground_truth/macro_benchmark/shop/EA.json",
            r#"{"app.idle": ["app.used"], "app.other": ["<builtin>.len"]}"#,
        ),
        ("Jarvis/ground_truth/macro_benchmark/shop/DA.json", r#"{"app.idle": ["app.used"], "app.typo": []}"#),
        ("Jarvis/ground_truth/macro_benchmark/shop/DW.json", r#"{"app.used": ["dep.api"], "dep.api": ["dep.helper"]}"#),
    ]);
    assert_eq!(exact_cases(&folder, "Jarvis --lib site"), ["DA/shop", "DW/shop", "EA/shop"]);
    assert_eq!(
        counts(&folder.json("bench Jarvis --lib site --only DW -a jarvis")["algorithms"][0]["totals"]),
        [2, 0, 0]
    );
}
