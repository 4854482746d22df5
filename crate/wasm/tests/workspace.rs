//! The bindings, in a real browser's worker: `wasm-pack test --headless --chrome --firefox crate/wasm`.
#![cfg(target_family = "wasm")]

use callscope_core::wire::{AlgorithmInfo, Basis, BenchProgress, Benchmark, Diagnostic, Outcome, Run, Score};
use callscope_wasm::{Bench, Workspace, algorithms, default_algorithm, parse_trace, parse_truth, read_suite};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_dedicated_worker);

fn js(value: Value) -> JsValue {
    js_sys::JSON::parse(&value.to_string()).unwrap()
}

fn read<T: DeserializeOwned>(result: Result<JsValue, JsError>) -> T {
    serde_json::from_str(&String::from(js_sys::JSON::stringify(&result.unwrap()).unwrap())).unwrap()
}

fn message<T>(result: Result<T, JsError>) -> String {
    JsValue::from(result.err().unwrap()).unchecked_into::<js_sys::Error>().message().into()
}

fn workspace(code: &str) -> (Workspace, Vec<Diagnostic>) {
    let mut workspace = Workspace::new();
    let diagnostics = read(workspace.set_files(js(json!([{ "path": "main.py", "text": code }])), JsValue::UNDEFINED));
    (workspace, diagnostics)
}

#[wasm_bindgen_test]
fn every_algorithm_finds_scores_and_exports_a_call() {
    let (mut workspace, _) = workspace("def f(): pass\n'😀'; f()\n");
    for AlgorithmInfo { id, .. } in read::<Vec<_>>(algorithms()) {
        let Run { graph, .. } = read(workspace.analyse(&id, JsValue::UNDEFINED));
        let [edge] = &graph.edges[..] else { panic!("{id}: {:?}", graph.edges) };
        assert_eq!(&*graph.nodes[edge.callee as usize].name, "main.f");
        let site = &graph.sites[edge.sites[0] as usize].location;
        assert_eq!((site.line, site.column, site.end_column), (2, 7, 10));

        let truth = js(json!({ "edges": { "main": ["main.f", "main.g"] } }));
        let score: Score = read(workspace.score(&id, truth, "project".into()));
        assert_eq!((score.tally.precision, score.tally.recall), (Some(1.0), Some(0.5)));
        assert!(workspace.export(&id, "dot".into()).unwrap().contains("\"main\" -> \"main.f\""));
    }
}

#[wasm_bindgen_test]
fn cha_follows_an_edit_and_two_workspaces_give_a_patch() {
    let ((mut old, _), (mut new, _)) = (workspace("def f(): pass\n"), workspace("def f(): pass\n"));
    let reanalysed = |workspace: &mut Workspace| read::<Run>(workspace.analyse("cha", JsValue::UNDEFINED)).reanalysed;
    assert_eq!([reanalysed(&mut old), reanalysed(&mut new)], [None, None]);
    new.set_files(js(json!([{ "path": "main.py", "text": "def f(): f()\n" }])), JsValue::UNDEFINED).unwrap();
    assert_eq!([reanalysed(&mut new), reanalysed(&mut new)], [Some(1), None]);
    assert_eq!(read::<serde_json::Value>(new.diff("cha", &old))["added"], json!({ "main.f": ["main.f"] }));
}

#[wasm_bindgen_test]
fn a_guess_is_marked_and_can_be_filtered_out() {
    let (mut workspace, _) = workspace("class Dog:\n def wag(self): pass\ndef b(d): d.wag()\n");
    let Run { graph, .. } = read(workspace.analyse("fusion", JsValue::UNDEFINED));
    assert_eq!(Vec::from_iter(graph.edges.iter().map(|edge| edge.basis)), [Basis::Name]);
    let Run { graph, .. } = read(workspace.analyse("fusion", js(json!({ "basis": "annotation" }))));
    assert_eq!((graph.edges.len(), &*graph.unresolved[0].reason), (0, "filtered"));
}

fn raw_files(files: &[(&str, &str)]) -> JsValue {
    let raw = |(path, text): &(&str, &str)| {
        let file = js(json!({ "path": path }));
        js_sys::Reflect::set(&file, &"bytes".into(), &js_sys::Uint8Array::from(text.as_bytes())).unwrap();
        file
    };
    files.iter().map(raw).collect::<js_sys::Array>().into()
}

#[wasm_bindgen_test]
fn an_uploaded_suite_runs_case_by_case_beside_a_tools_outputs() {
    let (code, truth) = ("def f(): len('')\nf()\n", r#"{"main": ["main.f"]}"#);
    let files =
        [("s/a/main.py", code), ("s/a/callgraph.json", truth), ("s/b/main.py", code), ("s/b/callgraph.json", truth)];
    let mut bench = Bench::new("mine", read_suite(raw_files(&files), None, None).unwrap()).unwrap();
    let columns = [(); 2].map(|()| bench.add_algorithm("pycg", JsValue::UNDEFINED).unwrap());
    assert_eq!((columns, bench.add_tool("other", raw_files(&[("out/a.json", truth)])).unwrap()), ([0, 0], 1));
    assert_eq!([(); 3].map(|()| read::<BenchProgress>(bench.advance(0.0)).done), [1, 2, 2]);

    let summary = |counted| read::<Benchmark>(bench.summary(js(json!({ "counted": counted })))).algorithms;
    assert_eq!(["project", "all"].map(|counted| summary(counted)[0].totals.tally.precision), [Some(1.0), Some(0.5)]);
    assert_eq!(
        Vec::from_iter(summary("all")[1].cases.iter().map(|case| case.outcome)),
        [Outcome::Finished, Outcome::NoOutput]
    );
    assert!(bench.export("markdown".into(), JsValue::UNDEFINED).unwrap().contains("other gave no graph on 1 case"));
    assert!(message(bench.summary(js(json!({ "columns": [2] })))).contains("no column 2"));
}

#[wasm_bindgen_test]
fn a_graph_is_scored_against_the_tracers_result() {
    let (mut workspace, _) = workspace("def f(): pass\n0 and f()\n");
    workspace.analyse("pycg", JsValue::UNDEFINED).unwrap();
    let call = json!({ "line": 2, "column": 6, "end_line": 2, "end_column": 9, "ran": false });
    let file = json!({ "path": "main.py", "scopes": [], "calls": [call], "lines_run": [1, 2] });
    let result = json!({
        "version": 1, "python": "3.14.0", "partial": false, "exit_code": 0, "error": null, "warnings": [],
        "edges": [], "files": [file],
    });
    let score: Score = read(workspace.score_run("pycg", parse_trace(&result.to_string()).unwrap(), "project".into()));
    assert_eq!(score.run.unwrap().never_reached, [("main".into(), "main.f".into())]);
}

#[wasm_bindgen_test]
fn deep_nesting_is_a_diagnostic_and_not_an_overflow() {
    let (_, diagnostics) = workspace(&format!("{}{}", "f(".repeat(5000), ")".repeat(5000)));
    assert!(!diagnostics.is_empty());
}

#[wasm_bindgen_test]
fn bad_input_throws_and_the_workspace_lives_on() {
    let (mut workspace, _) = workspace("print()");
    let id = default_algorithm();
    assert!(message(workspace.analyse("magic", JsValue::UNDEFINED)).contains("no algorithm `magic`"));
    assert!(message(workspace.analyse(&id, js(json!({ "settings": { "speed": 1 } })))).contains("speed"));
    assert!(message(workspace.set_files(js(json!([{ "path": "a.py" }])), JsValue::UNDEFINED)).contains("text"));
    assert!(message(workspace.export(&id, "dot".into())).contains("has not run"));
    assert!(message(parse_truth("{")).contains("line 1"));
    assert_eq!(read::<Run>(workspace.analyse(&id, JsValue::UNDEFINED)).graph.edges.len(), 1);
}
