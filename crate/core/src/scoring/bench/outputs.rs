//! Reads what another tool wrote.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::Output;
use crate::input::layout::split;
use crate::output::export::to_json;
use crate::scoring::score::calls;
use crate::wire::{Analysis, Case, Outcome, Suite};
use crate::{Error, decode, parse_truth};

impl Output {
    /// A graph in PyCG's format or in ours, or the string `"crashed"`, `"timedOut"` or `"noOutput"` in its place.
    pub fn parse(bytes: &[u8]) -> Self {
        let json = decode(bytes).text;
        let found = |outcome, calls: BTreeSet<_>| Self {
            outcome,
            calls: calls.into_iter().collect(),
            bases: Vec::new(),
            message: None,
            milliseconds: None,
        };
        match (parse_truth(&json), serde_json::from_str::<Analysis>(&json), serde_json::from_str(&json)) {
            (Ok(graph), ..) => found(Outcome::Finished, calls(&graph).collect()),
            (_, Ok(Analysis { run, edges, .. }), _) => {
                let outcome = if run.finished { Outcome::Finished } else { Outcome::CutShort };
                found(outcome, edges.into_iter().map(|edge| (edge.caller, edge.callee)).collect())
            }
            (.., Ok(outcome @ (Outcome::Crashed | Outcome::TimedOut | Outcome::NoOutput))) => {
                Self::failed(outcome, &format!("its saved output says that it {}", outcome.words()))
            }
            _ if json.trim().is_empty() => Self::failed(Outcome::NoOutput, "its output is empty"),
            (Err(error), ..) => Self::failed(Outcome::NoOutput, &format!("its output is {error}")),
        }
    }

    /// In a form that `parse` reads.
    pub fn to_json(&self) -> String {
        let mut graph: BTreeMap<_, Vec<_>> = BTreeMap::new();
        self.calls.iter().for_each(|(caller, callee)| graph.entry(caller).or_default().push(callee));
        if self.outcome.has_graph() { to_json(&graph, 2) } else { to_json(&self.outcome, 0) }
    }

    pub fn failed(outcome: Outcome, message: &str) -> Self {
        Self { outcome, calls: Vec::new(), bases: Vec::new(), message: Some(message.to_owned()), milliseconds: None }
    }

    pub fn timed(self, milliseconds: f64) -> Self {
        Self { milliseconds: Some(milliseconds), ..self }
    }
}

/// One output for each case, from a file for each case or from one file of `{"case": graph}`.
pub fn saved_outputs<'a>(
    suite: &Suite,
    tool: &str,
    files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
) -> Result<Vec<Output>, Error> {
    let files: BTreeMap<_, _> =
        files.into_iter().filter_map(|(path, bytes)| Some((without_json_extension(path)?, bytes))).collect();
    let mut outputs: Vec<_> = suite.cases.iter().map(|case| file_of(case, tool, &files).map(Output::parse)).collect();
    if let [(path, bytes)] = Vec::from_iter(&files)[..]
        && outputs.iter().all(Option::is_none)
    {
        let graphs: BTreeMap<String, Value> = serde_json::from_str(&decode(bytes).text)
            .map_err(|error| Error::SuiteFile { path: format!("{path}.json"), message: error.to_string() })?;
        let output_of = |case: &Case| Some(Output::parse(graphs.get(&case.name)?.to_string().as_bytes()));
        outputs = suite.cases.iter().map(output_of).collect();
    }
    if outputs.iter().all(Option::is_none) {
        let example = suite.cases.first().map(|case| case.name.clone()).unwrap_or_default();
        return Err(Error::NoOutputs { tool: tool.to_owned(), example });
    }
    let absent = || Output::failed(Outcome::NoOutput, "no output was saved for this case");
    Ok(outputs.into_iter().map(|output| output.unwrap_or_else(absent)).collect())
}

fn without_json_extension(path: &str) -> Option<&str> {
    let (stem, extension) = path.rsplit_once('.')?;
    (extension.eq_ignore_ascii_case("json") && !split(path).1.starts_with('.')).then_some(stem)
}

/// `<case>.json`, else `<case>/<tool>.json`, else the only JSON file in `<case>/`; in any folder, the outermost first.
fn file_of<'a>(case: &Case, tool: &str, files: &BTreeMap<&str, &'a [u8]>) -> Option<&'a [u8]> {
    let ends_with = |path: &str, tail: &str| {
        path.strip_suffix(tail).is_some_and(|before| before.is_empty() || before.ends_with('/'))
    };
    let named = |tail: &str| files.iter().filter(|(path, _)| ends_with(path, tail)).min_by_key(|(path, _)| path.len());
    let only = || {
        let folder = format!("{}/", case.name);
        let mut inside = files.iter().filter(|(path, _)| ends_with(split(path).0, &folder));
        inside.next().filter(|_| inside.next().is_none())
    };
    named(&case.name).or_else(|| named(&format!("{}/{tool}", case.name))).or_else(only).map(|(_, bytes)| *bytes)
}
