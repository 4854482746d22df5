//! Suites, and the comparator.

use callscope_core::wire::{BenchView, Benchmark, CaseAudit};
use callscope_core::{bench, report, suite};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::{analyser, from_js, now, to_js};

#[derive(Deserialize)]
pub(crate) struct RawFile {
    pub path: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

fn borrowed(files: &[RawFile]) -> impl Iterator<Item = (&str, &[u8])> {
    files.iter().map(|file| (file.path.as_str(), file.bytes.as_slice()))
}

/// Whether `readSuite` has a use for this file.
#[wasm_bindgen(js_name = isSuitePath)]
pub fn is_suite_path(path: &str) -> bool {
    suite::is_suite_path(path)
}

/// Reads the files of a folder or an archive, in PyCG's layout or in JARVIS's.
#[wasm_bindgen(js_name = readSuite, unchecked_return_type = "Suite")]
pub fn read_suite(
    #[wasm_bindgen(unchecked_param_type = "readonly RawFile[]")] files: JsValue,
    #[wasm_bindgen(js_name = keepErrata)] keep_errata: Option<bool>,
    #[wasm_bindgen(js_name = uploadName)] name: Option<String>,
) -> Result<JsValue, JsError> {
    let files: Vec<_> = from_js("files", files)?;
    let files = suite::Files::unpacked(name.as_deref().unwrap_or("case"), borrowed(&files));
    to_js(&files.select(&suite::Selection { only: &[], keeps_errata: keep_errata == Some(true) })?)
}

/// A tool's graph, in PyCG's format or in ours.
#[wasm_bindgen(js_name = readOutput, unchecked_return_type = "PycgGraph")]
pub fn read_output(bytes: &[u8]) -> Result<JsValue, JsError> {
    to_js(&bench::Output::parse(bytes).graph().map_err(JsError::new)?)
}

/// Checks a case's truth against a run of its `main.py`.
#[wasm_bindgen(js_name = auditCase, unchecked_return_type = "CaseAudit")]
pub fn audit_case(
    #[wasm_bindgen(js_name = suiteCase, unchecked_param_type = "Case")] case: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Trace")] trace: JsValue,
) -> Result<JsValue, JsError> {
    to_js(&CaseAudit::new(&from_js("case", case)?, &from_js("trace", trace)?))
}

/// A module's memory never shrinks, so it says nothing of one run.
fn unmeasured(action: &mut dyn FnMut()) -> Option<u64> {
    action();
    None
}

/// A suite, with the edges that each column found on each case.
#[wasm_bindgen]
pub struct Bench(pub(crate) bench::Bench);

#[wasm_bindgen]
impl Bench {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, #[wasm_bindgen(unchecked_param_type = "Suite")] suite: JsValue) -> Result<Self, JsError> {
        Ok(Self(bench::Bench::new(name, from_js("suite", suite)?)))
    }

    /// Returns its column, which is the old one if this configuration has one.
    #[wasm_bindgen(js_name = addAlgorithm)]
    pub fn add_algorithm(
        &mut self,
        algorithm: &str,
        #[wasm_bindgen(unchecked_optional_param_type = "RunOptions")] options: JsValue,
    ) -> Result<usize, JsError> {
        Ok(self.0.add_algorithm(analyser(algorithm, options)?))
    }

    /// Takes a tool's saved outputs, and returns its column. It replaces a tool of the same name.
    #[wasm_bindgen(js_name = addTool)]
    pub fn add_tool(
        &mut self,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "readonly RawFile[]")] files: JsValue,
    ) -> Result<usize, JsError> {
        let outputs = bench::saved_outputs(self.0.suite(), name, borrowed(&from_js::<Vec<_>>("files", files)?))?;
        Ok(self.0.add_tool(name, outputs))
    }

    /// A column's graph for a case, or null.
    #[wasm_bindgen(unchecked_return_type = "PycgGraph | null")]
    pub fn graph(&self, column: usize, #[wasm_bindgen(js_name = caseName)] case: &str) -> Result<JsValue, JsError> {
        to_js(&self.0.graph(column, case))
    }

    /// Runs one case, and more until that much time has passed or none is left.
    #[wasm_bindgen(unchecked_return_type = "BenchProgress")]
    pub fn advance(&mut self, milliseconds: f64) -> Result<JsValue, JsError> {
        let end = now() + milliseconds;
        while self.0.run_next(&now, &unmeasured) && now() < end {}
        to_js(&self.0.progress())
    }

    /// Covers the cases that all of the view's columns have had.
    #[wasm_bindgen(unchecked_return_type = "Benchmark")]
    pub fn summary(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "BenchView")] view: JsValue,
    ) -> Result<JsValue, JsError> {
        to_js(&self.benchmark(view)?)
    }

    /// Writes the summary, as the command line does.
    pub fn export(
        &self,
        #[wasm_bindgen(unchecked_param_type = "BenchFormat")] format: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "BenchView")] view: JsValue,
    ) -> Result<String, JsError> {
        Ok(report::benchmark(&self.benchmark(view)?, from_js("format", format)?, false))
    }

    fn benchmark(&self, view: JsValue) -> Result<Benchmark, JsError> {
        Ok(self.0.summary(&from_js::<Option<BenchView>>("view", view)?.unwrap_or_default())?)
    }
}
