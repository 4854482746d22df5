//! The core, for JavaScript. Bad input throws an `Error` whose message is written for the user.

mod bench;
mod course;
#[cfg(target_family = "wasm")]
mod memory;

use std::collections::BTreeMap;

pub use bench::{Bench, audit_case, is_suite_path, read_suite};
use callscope_core::wire::{GraphFormat, Run, RunOptions, SourceFile, Trace};
use callscope_core::{Analyser, CallGraph, Judge, Project, Sources, Tracker, export, layout, timed};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type {
  AlgorithmInfo, BenchFormat, Benchmark, BenchProgress, BenchView, Case, CaseAudit, Counted, Decoded, Diagnostic,
  GraphFormat, PycgGraph, Reach, ReachQuery, Run, RunOptions, Score, SourceFile, Suite, Trace, Truth,
  Analysis, Diff, Mention, TypedName, ExplainQuery, Explanation, Recording, Surroundings, Unused, UnusedQuery, Upgrade,
  PointsToRun,
} from "../generated/wire.js";

/** A file of a folder or an archive. Its path has forward slashes. */
export type RawFile = { path: string; bytes: Uint8Array };"#;

#[wasm_bindgen]
extern "C" {
    /// A page, a worker and Node each have one.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen(unchecked_return_type = "AlgorithmInfo[]")]
pub fn algorithms() -> Result<JsValue, JsError> {
    to_js(&callscope_core::algorithms())
}

#[wasm_bindgen(js_name = defaultAlgorithm)]
pub fn default_algorithm() -> String {
    callscope_core::default_algorithm().to_owned()
}

/// Reads a file's bytes as Python does: by byte order mark, else by coding line, else as UTF-8.
#[wasm_bindgen(unchecked_return_type = "Decoded")]
pub fn decode(bytes: &[u8]) -> Result<JsValue, JsError> {
    to_js(&callscope_core::decode(bytes))
}

/// Whether a file of a folder or an archive is part of the project.
#[wasm_bindgen(js_name = isSourcePath)]
pub fn is_source_path(path: &str) -> bool {
    layout::is_source_path(path)
}

/// The same for a library or a suite, which has no use for notebooks.
#[wasm_bindgen(js_name = isPythonPath)]
pub fn is_python_path(path: &str) -> bool {
    layout::is_python_path(path)
}

/// Whether a file with no extension is a script if it starts like one.
#[wasm_bindgen(js_name = mayBeScript)]
pub fn may_be_script(path: &str) -> bool {
    layout::may_be_script(path)
}

#[wasm_bindgen(js_name = isPythonShebang)]
pub fn is_python_shebang(start: &[u8]) -> bool {
    layout::is_python_shebang(start)
}

#[wasm_bindgen(js_name = isManifestPath)]
pub fn is_manifest_path(path: &str) -> bool {
    layout::is_manifest_path(path)
}

/// The last name of the module that a file is built into, if that has no Python source.
#[wasm_bindgen(js_name = compiledModule)]
pub fn compiled_module(path: &str) -> Option<String> {
    layout::compiled_module(path).map(str::to_owned)
}

/// Where a file of a wheel is installed.
#[wasm_bindgen(js_name = installedPath)]
pub fn installed_path(path: &str) -> String {
    layout::installed_path(path).to_owned()
}

/// Whether a file is a template, or holds settings.
#[wasm_bindgen(js_name = mayNameCode)]
pub fn may_name_code(path: &str) -> bool {
    callscope_core::may_name_code(path)
}

/// A short text that has the same names as such a file.
#[wasm_bindgen(js_name = namesIn)]
pub fn names_in(path: &str, bytes: &[u8]) -> String {
    callscope_core::names_in(path, &String::from_utf8_lossy(bytes))
}

/// A notebook's code cells, as one module.
#[wasm_bindgen(js_name = readNotebook)]
pub fn read_notebook(json: &str) -> Result<String, JsError> {
    Ok(callscope_core::read_notebook(json)?)
}

/// The prefix to strip from the paths of a folder's Python files, so that they start at the project's root.
#[wasm_bindgen(js_name = findRoot)]
pub fn find_root(paths: Vec<String>) -> String {
    layout::find_root(&Vec::from_iter(paths.iter().map(String::as_str))).to_owned()
}

#[wasm_bindgen(js_name = parseTruth, unchecked_return_type = "PycgGraph")]
pub fn parse_truth(json: &str) -> Result<JsValue, JsError> {
    to_js(&callscope_core::parse_truth(json)?)
}

/// The Python file whose `trace` function records a run.
#[wasm_bindgen(js_name = tracerSource)]
pub fn tracer_source() -> String {
    callscope_core::TRACER.to_owned()
}

/// The Python file whose `Evaluator` answers a run's questions.
#[wasm_bindgen(js_name = evaluatorSource)]
pub fn evaluator_source() -> String {
    callscope_core::EVALUATOR.to_owned()
}

#[wasm_bindgen(js_name = maxEvaluationRounds)]
pub fn max_evaluation_rounds() -> usize {
    callscope_core::MAX_EVALUATION_ROUNDS
}

#[wasm_bindgen(js_name = parseTrace, unchecked_return_type = "Trace")]
pub fn parse_trace(json: &str) -> Result<JsValue, JsError> {
    to_js(&Trace::parse(json)?)
}

#[wasm_bindgen(js_name = truthOfTrace, unchecked_return_type = "Truth")]
pub fn truth_of_trace(#[wasm_bindgen(unchecked_param_type = "Trace")] trace: JsValue) -> Result<JsValue, JsError> {
    to_js(&from_js::<Trace>("trace", trace)?.truth())
}

/// A project, and the last graph of each algorithm on its current files.
#[wasm_bindgen]
#[derive(Default)]
pub struct Workspace {
    project: Project,
    graphs: BTreeMap<String, CallGraph>,
    /// These outlive an edit.
    trackers: BTreeMap<String, Tracker>,
    /// What the current files were last scored against.
    judge: Option<Judge>,
}

#[wasm_bindgen]
impl Workspace {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the whole project, and parses only the files that changed.
    #[wasm_bindgen(js_name = setFiles, unchecked_return_type = "Diagnostic[]")]
    pub fn set_files(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "readonly SourceFile[]")] files: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Surroundings")] surroundings: JsValue,
    ) -> Result<JsValue, JsError> {
        let files: Vec<SourceFile> = from_js("files", files)?;
        let surroundings = from_js::<Option<_>>("surroundings", surroundings)?.unwrap_or_default();
        #[cfg(target_family = "wasm")]
        memory::make_room_for(files.iter().map(|file| file.text.len()).sum());
        self.project.set_files(Sources { surroundings, ..files.into() }, &|| {});
        self.graphs.clear();
        self.judge = None;
        to_js(&self.project.diagnostics())
    }

    /// Takes the files of all libraries, with paths as in a wheel. Each is decoded and parsed only once it is reached.
    #[wasm_bindgen(js_name = setLibraries)]
    pub fn set_libraries(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "readonly RawFile[]")] files: JsValue,
    ) -> Result<(), JsError> {
        let files = raw_files(files)?;
        self.project.set_libraries((!files.is_empty()).then(|| Box::new(files) as _));
        self.graphs.clear();
        Ok(())
    }

    /// The text of a file that a result names, a library's included.
    pub fn text(&self, path: &str) -> Option<String> {
        self.project.text(path).map(str::to_owned)
    }

    /// Searches the algorithm's last graph.
    #[wasm_bindgen(unchecked_return_type = "Reach")]
    pub fn reach(
        &mut self,
        algorithm: &str,
        #[wasm_bindgen(unchecked_param_type = "ReachQuery")] query: JsValue,
    ) -> Result<JsValue, JsError> {
        let graph = self.graphs.get(algorithm).ok_or_else(|| has_not_run(algorithm))?;
        to_js(&self.project.reach(graph, from_js("query", query)?)?)
    }

    /// Whether the algorithm's last graph gets to what another release of a library changes. Paths are as in a wheel.
    #[wasm_bindgen(unchecked_return_type = "Upgrade")]
    pub fn upgrade(
        &mut self,
        algorithm: &str,
        #[wasm_bindgen(unchecked_param_type = "readonly RawFile[]")] files: JsValue,
    ) -> Result<JsValue, JsError> {
        let graph = self.graphs.get(algorithm).ok_or_else(|| has_not_run(algorithm))?;
        to_js(&self.project.upgrade(graph, &raw_files(files)?, &[])?)
    }

    /// What no entry point can reach.
    #[wasm_bindgen(unchecked_return_type = "Unused")]
    pub fn unused(
        &self,
        algorithm: &str,
        #[wasm_bindgen(unchecked_optional_param_type = "UnusedQuery")] query: JsValue,
    ) -> Result<JsValue, JsError> {
        to_js(&self.project.unused(self.graph(algorithm)?, &from_js::<Option<_>>("query", query)?.unwrap_or_default())?)
    }

    /// After an edit, an incremental algorithm updates its last run. Asked again about the same files, it starts anew.
    #[wasm_bindgen(unchecked_return_type = "Run")]
    pub fn analyse(
        &mut self,
        algorithm: &str,
        #[wasm_bindgen(unchecked_optional_param_type = "RunOptions")] options: JsValue,
    ) -> Result<JsValue, JsError> {
        let analyser = analyser(algorithm, options)?;
        let kept = self.trackers.remove(algorithm).filter(|_| !self.graphs.contains_key(algorithm));
        let kept = kept.filter(|tracker| tracker.analyser().configuration() == analyser.configuration());
        // A configuration does not hold the answers.
        let mut tracker =
            kept.filter(|_| !analyser.configuration().evaluated).unwrap_or_else(|| Tracker::new(analyser));
        let (result, milliseconds) = timed(&now, || tracker.analyse(&mut self.project));
        let has_kept_graph = tracker.has_kept_graph();
        self.trackers.insert(algorithm.to_owned(), tracker);
        let (graph, update) = result?;
        let reanalysed = update.map(|update| update.analysed as u32).or(has_kept_graph.then_some(0));
        let run = Run { graph: graph.to_indexed(), questions: graph.questions.clone(), milliseconds, reanalysed };
        self.graphs.insert(algorithm.to_owned(), graph);
        to_js(&run)
    }

    /// Takes another tool's edges as the last graph of `name`, which is then scored and exported like any other.
    #[wasm_bindgen(js_name = addGraph, unchecked_return_type = "Run")]
    pub fn add_graph(
        &mut self,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "PycgGraph")] edges: JsValue,
    ) -> Result<JsValue, JsError> {
        let graph = self.project.graph_of_tool(name, &from_js("graph", edges)?)?;
        let run = Run { graph: graph.to_indexed(), questions: Vec::new(), milliseconds: 0.0, reanalysed: None };
        self.graphs.insert(name.to_owned(), graph);
        to_js(&run)
    }

    /// The patch from the algorithm's last graph in another workspace to its last graph here.
    #[wasm_bindgen(unchecked_return_type = "Diff")]
    pub fn diff(&self, algorithm: &str, old: &Workspace) -> Result<JsValue, JsError> {
        to_js(&self.graph(algorithm)?.since(old.graph(algorithm)?))
    }

    /// Scores the algorithm's last graph.
    #[wasm_bindgen(unchecked_return_type = "Score")]
    pub fn score(
        &mut self,
        algorithm: &str,
        #[wasm_bindgen(unchecked_param_type = "Truth")] truth: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Counted")] counted: JsValue,
    ) -> Result<JsValue, JsError> {
        let judge = self.project.judge(&from_js("truth", truth)?, from_js("choice of edges", counted)?);
        self.score_by(judge, algorithm)
    }

    /// Scores the algorithm's last graph against a run of the current files.
    #[wasm_bindgen(js_name = scoreRun, unchecked_return_type = "Score")]
    pub fn score_run(
        &mut self,
        algorithm: &str,
        #[wasm_bindgen(unchecked_param_type = "Trace")] trace: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Counted")] counted: JsValue,
    ) -> Result<JsValue, JsError> {
        let judge = self.project.judge_by_run(&from_js("trace", trace)?, from_js("choice of edges", counted)?);
        self.score_by(judge, algorithm)
    }

    /// Writes the algorithm's last graph, as the command line does.
    pub fn export(
        &self,
        algorithm: &str,
        #[wasm_bindgen(unchecked_param_type = "GraphFormat")] format: JsValue,
    ) -> Result<String, JsError> {
        Ok(match (self.graph(algorithm)?, from_js("format", format)?) {
            (graph, GraphFormat::Json) => export::to_json(&self.project.saving(graph)?, 2),
            (graph, format) => export::export(graph, format),
        })
    }

    /// The algorithm's last graph, without the index that its export has.
    #[wasm_bindgen(unchecked_return_type = "Analysis")]
    pub fn analysis(&self, algorithm: &str) -> Result<JsValue, JsError> {
        to_js(&self.graph(algorithm)?.to_analysis())
    }

    /// What a name holds. The first question repeats the algorithm's last run, whose options these must be, with types.
    #[wasm_bindgen(js_name = typesAt, unchecked_return_type = "TypedName[]")]
    pub fn types_at(
        &mut self,
        algorithm: &str,
        #[wasm_bindgen(unchecked_param_type = "RunOptions")] options: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Mention")] mention: JsValue,
    ) -> Result<JsValue, JsError> {
        if self.graph(algorithm)?.types.is_empty() {
            let analyser = analyser(algorithm, options)?.with_members();
            self.graphs.insert(algorithm.to_owned(), self.project.analyse(&analyser)?);
        }
        to_js(&self.project.types_at(self.graph(algorithm)?, &from_js("name", mention)?))
    }

    /// Runs the algorithm again, recorded, and others as the answer needs them.
    #[wasm_bindgen(unchecked_return_type = "Explanation")]
    pub fn explain(
        &mut self,
        algorithm: &str,
        #[wasm_bindgen(unchecked_param_type = "RunOptions")] options: JsValue,
        #[wasm_bindgen(unchecked_param_type = "ExplainQuery")] query: JsValue,
        #[wasm_bindgen(js_name = usesLastTruth)] uses_last_truth: Option<bool>,
    ) -> Result<JsValue, JsError> {
        let judge = self.judge.as_ref().filter(|_| uses_last_truth == Some(true));
        to_js(&self.project.explain(&analyser(algorithm, options)?, &from_js("query", query)?, judge)?)
    }

    /// Runs the algorithm again, and gives its steps.
    #[wasm_bindgen(unchecked_return_type = "Recording")]
    pub fn record(
        &mut self,
        algorithm: &str,
        #[wasm_bindgen(unchecked_param_type = "RunOptions")] options: JsValue,
    ) -> Result<JsValue, JsError> {
        to_js(&self.project.record(&analyser(algorithm, options)?)?)
    }

    fn score_by(&mut self, judge: Judge, algorithm: &str) -> Result<JsValue, JsError> {
        let score = judge.score(self.graph(algorithm)?);
        self.judge = Some(judge);
        to_js(&score)
    }

    fn graph(&self, algorithm: &str) -> Result<&CallGraph, JsError> {
        self.graphs.get(algorithm).ok_or_else(|| has_not_run(algorithm))
    }
}

fn raw_files(files: JsValue) -> Result<BTreeMap<String, Vec<u8>>, JsError> {
    Ok(from_js::<Vec<bench::RawFile>>("files", files)?.into_iter().map(|file| (file.path, file.bytes)).collect())
}

fn has_not_run(algorithm: &str) -> JsError {
    JsError::new(&format!("`{algorithm}` has not run on these files"))
}

fn now() -> f64 {
    PERFORMANCE.with(web_sys::Performance::now)
}

fn analyser(algorithm: &str, options: JsValue) -> Result<Analyser, JsError> {
    Ok(Analyser::new(algorithm, &from_js::<Option<RunOptions>>("options", options)?.unwrap_or_default())?)
}

fn from_js<T: DeserializeOwned>(what: &str, value: JsValue) -> Result<T, JsError> {
    serde_wasm_bindgen::from_value(value).map_err(|error| JsError::new(&format!("invalid {what}: {error}")))
}

/// One string and one `JSON.parse`, where building the objects from here would cross the boundary for every field.
fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    js_sys::JSON::parse(&serde_json::to_string(value)?).map_err(|_| JsError::new("the result is too large"))
}
