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
