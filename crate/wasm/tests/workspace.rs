//! The bindings, in a real browser's worker: `wasm-pack test --headless --chrome --firefox crate/wasm`.
#![cfg(target_family = "wasm")]

use callscope_core::wire::{AlgorithmInfo, Diagnostic, Run, Score, Suite};
use callscope_wasm::{Workspace, algorithms, bundled_suite, default_algorithm, parse_truth};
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
    let diagnostics = read(workspace.set_files(js(json!([{ "path": "main.py", "text": code }]))));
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
fn every_bundled_case_finishes_with_every_algorithm() {
    let mut workspace = Workspace::new();
    let suite: Suite = read(bundled_suite());
    assert!(!suite.cases.is_empty());
    for case in suite.cases {
        workspace.set_files(js(json!(case.files))).unwrap();
        for AlgorithmInfo { id, .. } in read::<Vec<_>>(algorithms()) {
            let run: Run = read(workspace.analyse(&id, js(json!({ "language": "full" }))));
            assert!(run.graph.run.finished, "{id} on {}", case.name);
        }
    }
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
    assert!(message(workspace.set_files(js(json!([{ "path": "a.py" }])))).contains("text"));
    assert!(message(workspace.export(&id, "dot".into())).contains("has not run"));
    assert!(message(parse_truth("{")).contains("line 1"));
    assert_eq!(read::<Run>(workspace.analyse(&id, JsValue::UNDEFINED)).graph.edges.len(), 1);
}
