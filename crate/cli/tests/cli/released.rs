//! What a release wrote, and the options that it took, must go on working. The files in `tests/released/` are never
//! written again: a later format gets a folder of its own.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use callscope_core::wire;
use serde_json::{Value, from_value, to_value};

use crate::{Folder, counts, each};

const V1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/v1");

fn stored(name: &str) -> String {
    fs::read_to_string(Path::new(V1).join(name)).unwrap()
}

/// Each line of such a file is `key: words`.
fn listed(name: &str) -> Vec<(String, String)> {
    let pair = |line: &str| line.split_once(": ").map(|(key, words)| (key.to_owned(), words.to_owned())).unwrap();
    stored(name).lines().map(pair).collect()
}

fn copy() -> Folder {
    let folder = Folder::with(&[]);
    for entry in walkdir::WalkDir::new(V1).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        folder.write(entry.path().strip_prefix(V1).unwrap().to_str().unwrap(), &fs::read(entry.path()).unwrap());
    }
    folder
}

fn reopened(kind: &str, document: Value) -> Value {
    macro_rules! through {
        ($($name:literal => $type:ident),*) => {
            match kind {
                $($name => to_value(from_value::<wire::$type>(document).expect(kind)).unwrap(),)*
                _ => panic!("no type for {kind}"),
            }
        };
    }
    through!(
        "analyze" => Analysis, "compare" => Comparison, "bench" => Benchmark, "audit" => Audit,
        "bench-types" => TypeBenchmark, "types" => Typing, "trace" => Trace, "explain" => Explanation,
        "reach" => Reach, "diff" => Diff
    )
}

/// Each scalar as a line. A shape has no indices and no values, only the kind of each value.
fn flatten(value: &Value, path: &str, is_shape: bool) -> BTreeSet<String> {
    let within = |step: &str, inner| flatten(inner, &format!("{path}/{step}"), is_shape);
    match value {
        Value::Object(fields) => fields.iter().flat_map(|(key, inner)| within(key, inner)).collect(),
        Value::Array(items) if is_shape => items.iter().flat_map(|inner| within("*", inner)).collect(),
        Value::Array(items) => items.iter().zip(0..).flat_map(|(inner, at)| within(&at.to_string(), inner)).collect(),
        _ if is_shape => [format!("{path}: {:?}", std::mem::discriminant(value))].into(),
        _ => [format!("{path} = {value}")].into(),
    }
}

fn lost(before: &Value, after: &Value, is_shape: bool) -> Vec<String> {
    flatten(before, "", is_shape).difference(&flatten(after, "", is_shape)).cloned().collect()
}

#[test]
fn stored_documents_open_whole_and_their_commands_still_write_each_field() {
    let folder = copy();
    for (kind, command) in listed("commands.txt") {
        let before: Value = serde_json::from_str(&stored(&format!("{kind}.json"))).unwrap();
        assert_eq!(lost(&before, &reopened(&kind, before.clone()), false), [""; 0], "{kind}");
        assert_eq!(lost(&before, &folder.json(&command), true), [""; 0], "{command}");
    }
}

#[test]
fn a_stored_trace_suite_and_outputs_still_score() {
    let folder = copy();
    let compared = folder.json("compare suite/pets/speak -a pycg --truth trace.json");
    assert_eq!(counts(&compared["algorithms"][0]["score"]), [2, 1, 0]);

    let scored = folder.json("bench suite -a jarvis --outputs plain=outputs/plain --outputs whole=outputs/whole");
    let totals = scored["algorithms"].as_array().unwrap().iter().map(|run| counts(&run["totals"]));
    assert_eq!(Vec::from_iter(totals), [[2, 0, 0], [2, 1, 0], [2, 1, 0]]);
}

#[test]
fn every_command_keeps_its_options() {
    let folder = Folder::with(&[]);
    for (command, options) in listed("options.txt") {
        let help = folder.run(&format!("{command} --help")).stdout;
        let words = BTreeSet::from_iter(help.split([' ', ',', '\n', ':', '=', ']']));
        let gone = Vec::from_iter(options.split(' ').filter(|option| !words.contains(option)));
        assert_eq!(gone, [""; 0], "{command}");
    }
}

#[test]
fn a_stored_analysis_answers_questions() {
    let folder = crate::shop();
    folder.write("saved.json", &fs::read(Path::new(V1).with_file_name("index-v1").join("analyze.json")).unwrap());
    assert_eq!(folder.run("callers saved.json tax --entries").stderr, "");
    assert_eq!(each(&folder.json("callers saved.json tax --entries")["entryPoints"], "kind"), "command endpoint test");
    assert_eq!(each(&folder.asks("unused saved.json").1["unused"], "name"), "shop.prices.old shop.prices._older");
    assert_eq!(folder.asks("reach saved.json --from cart --to test_label").1["doubts"][0]["code"], "saved-analysis");
    assert_eq!(
        each(&folder.json("reach saved.json --from cart --to shop.web.label --from home")["chain"], "to"),
        "shop.prices.label"
    );
    assert_eq!(folder.json("diff saved.json .")["changed"], serde_json::json!([]));

    folder.write("first.json", stored("analyze.json").as_bytes());
    assert_eq!(
        folder.json("analyze first.json --depth all")["edges"],
        serde_json::from_str::<Value>(&stored("analyze.json")).unwrap()["edges"]
    );
}
