//! Reads what another tool wrote.

use std::collections::{BTreeMap, BTreeSet};

use callscope_ir::Order;
use serde_json::Value;

use super::Output;
use crate::input::layout::{is_python_path, split};
use crate::output::export::to_json;
use crate::scoring::score::{Call, calls};
use crate::wire::{Analysis, Case, Outcome, PycgGraph, Suite};
use crate::{Error, decode, parse_truth, suite};

impl Output {
    pub(crate) fn of(is_finished: bool, calls: impl Iterator<Item = Call>) -> Self {
        let outcome = if is_finished { Outcome::Finished } else { Outcome::CutShort };
        let (bases, message, warning, milliseconds, peak_bytes) = Default::default();
        let calls = BTreeSet::from_iter(calls).into_iter().collect();
        Self { outcome, calls, bases, message, warning, milliseconds, peak_bytes }
    }

    /// A graph in PyCG's format or in ours, or the string `"crashed"`, `"timedOut"` or `"noOutput"` in its place.
    pub fn parse(bytes: &[u8]) -> Self {
        let json = decode(bytes).text;
        match (parse_truth(&json), serde_json::from_str::<Analysis>(&json), serde_json::from_str(&json)) {
            (Ok(graph), ..) => Self::of(true, calls(&graph)),
            (_, Ok(Analysis { run, edges, .. }), _) => {
                Self::of(run.finished, edges.into_iter().map(|edge| (edge.caller, edge.callee)))
            }
            (.., Ok(outcome @ (Outcome::Crashed | Outcome::TimedOut | Outcome::NoOutput))) => {
                Self::failed(outcome, &format!("its saved output says that it {}", outcome.words()))
            }
            _ if json.trim().is_empty() => Self::failed(Outcome::NoOutput, "its output is empty"),
            (Err(error), ..) => Self::failed(Outcome::NoOutput, &format!("its output is {error}")),
        }
    }

    /// Or else why there is none.
    pub fn graph(&self) -> Result<PycgGraph, &str> {
        let mut graph = PycgGraph::default();
        for (caller, callee) in &self.calls {
            graph.0.entry(caller.to_string()).or_default().insert(callee.to_string());
        }
        self.message.as_deref().map_or(Ok(graph), Err)
    }

    /// In a form that `parse` reads.
    pub fn to_json(&self) -> String {
        self.graph().map_or_else(|_| to_json(&self.outcome, 0), |graph| to_json(&graph, 2))
    }

    pub fn failed(outcome: Outcome, message: &str) -> Self {
        Self { outcome, message: Some(message.to_owned()), ..Self::of(true, std::iter::empty()) }
    }

    pub fn costing(self, milliseconds: f64, peak_bytes: Option<u64>) -> Self {
        Self { milliseconds: Some(milliseconds), peak_bytes, ..self }
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    pub fn milliseconds(&self) -> Option<f64> {
        self.milliseconds
    }
}

/// One output for each case, from a file for each case or from one file of `{"case": graph}`.
pub fn saved_outputs<'a>(
    suite: &Suite,
    tool: &str,
    files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
) -> Result<Vec<Output>, Error> {
    let read = |Saved { bytes, warning }: Saved| match bytes {
        Some(bytes) => Output { warning, ..Output::parse(&bytes) },
        None => Output::failed(Outcome::NoOutput, warning.as_deref().unwrap_or("no output was saved for this case")),
    };
    Ok(saved_files(suite, tool, files)?.into_iter().map(read).collect())
}

/// What was saved for one case.
#[derive(Default)]
pub struct Saved {
    pub bytes: Option<Vec<u8>>,
    /// Several files could be meant.
    pub warning: Option<String>,
}

/// The Python files among `files` tell a truth from an output of the same name.
pub fn saved_files<'a>(
    suite: &Suite,
    tool: &str,
    files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
) -> Result<Vec<Saved>, Error> {
    let files = BTreeMap::from_iter(files);
    let has_program =
        |folder: &str| files.range(folder..).map_while(|(path, _)| path.strip_prefix(folder)).any(is_python_path);
    let is_truth = |path: &str| {
        let is_part = suite::is_truth_path(path) || suite::describes_suite(path);
        suite::is_among_truths(path) || (is_part && has_program(split(path).0))
    };
    let outputs = files.iter().filter(|(path, _)| !is_truth(path));
    let outputs = BTreeMap::from_iter(outputs.filter_map(|(path, bytes)| Some((json_stem(path)?, *bytes))));
    let find = |name_of: &dyn Fn(&Case) -> String| -> Result<Vec<Saved>, Error> {
        let names = Vec::from_iter(suite.cases.iter().map(name_of));
        let found = Vec::from_iter(names.iter().map(|name| file_of(name, &names, tool, &outputs)));
        let [(path, bytes)] = Vec::from_iter(&outputs)[..] else { return Ok(found) };
        if found.iter().any(|saved| saved.bytes.is_some()) {
            return Ok(found);
        }
        let graphs: BTreeMap<String, Value> = serde_json::from_str(&decode(bytes).text)
            .map_err(|error| Error::SuiteFile { path: format!("{path}.json"), message: error.to_string() })?;
        let saved = |name| Saved { bytes: graphs.get(name).map(|graph| graph.to_string().into()), warning: None };
        Ok(names.iter().map(saved).collect())
    };
    // Outputs may also lack the category that all cases share, and call an only case `.`.
    let shared = suite.cases.first().map(|case| format!("{}/", case.category)).unwrap_or_default();
    let is_shared = suite.cases.iter().all(|case| case.name.starts_with(&shared));
    let shorter = |case: &Case| case.name[if is_shared { shared.len() } else { 0 }..].to_owned();
    let alone = |case: &Case| if suite.cases.len() == 1 { ".".to_owned() } else { case.name.clone() };
    for name_of in [&(|case: &Case| case.name.clone()) as &dyn Fn(&Case) -> String, &shorter, &alone] {
        let found = find(name_of)?;
        if found.iter().any(|saved| saved.bytes.is_some() || saved.warning.is_some()) {
            return Ok(found);
        }
    }
    let example = suite.cases.first().map(|case| case.name.clone()).unwrap_or_default();
    Err(Error::NoOutputs { tool: tool.to_owned(), example })
}

fn json_stem(path: &str) -> Option<&str> {
    let (stem, extension) = path.rsplit_once('.')?;
    (extension.eq_ignore_ascii_case("json") && !split(path).1.starts_with('.')).then_some(stem)
}

/// `<case>.json`, else `<case>/<tool>.json`, else the only JSON file in `<case>/`; in any folder, the outermost first.
fn file_of(case: &str, cases: &[String], tool: &str, files: &BTreeMap<&str, &[u8]>) -> Saved {
    let ends_with = |path: &str, tail: &str| {
        path.strip_suffix(tail).is_some_and(|before| before.is_empty() || before.ends_with('/'))
    };
    // `args/call` is not the place of the case `call`, if it is a case too.
    let longer = Vec::from_iter(cases.iter().filter(|other| other.len() > case.len() && ends_with(other, case)));
    let is_own = |path: &str| ends_with(path, case) && !longer.iter().any(|other| ends_with(path, other));
    let is_inside = |path: &str| is_own(split(path).0.trim_end_matches('/'));
    let matching = |fits: &dyn Fn(&str) -> bool| Vec::from_iter(files.iter().filter(|(path, _)| fits(path)));
    let list = |found: &[(&&str, _)]| Vec::from_iter(found.iter().map(|(path, _)| format!("{path}.json"))).join(" or ");

    let by_name = [matching(&is_own), matching(&|path| is_inside(path) && split(path).1 == tool)];
    if let Some(mut found) = by_name.into_iter().find(|found| !found.is_empty()) {
        if found.iter().any(|(path, _)| path.split('/').any(|part| part == tool)) {
            found.retain(|(path, _)| path.split('/').any(|part| part == tool));
        }
        found.order_by_key(|(path, _)| path.len());
        let warning = (found.len() > 1).then(|| format!("its output may be {}; the first was scored", list(&found)));
        return Saved { bytes: Some(found[0].1.to_vec()), warning };
    }
    match &matching(&is_inside)[..] {
        [] => Saved::default(),
        [(_, bytes)] => Saved { bytes: Some(bytes.to_vec()), warning: None },
        found => {
            Saved { bytes: None, warning: Some(format!("its output may be {}; call it {tool}.json", list(found))) }
        }
    }
}
