//! Reads a suite in PyCG's layout: each folder with a `callgraph.json` is a case.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::layout::{is_python_path, split};
use crate::wire::{Case, Counted, PycgGraph, SourceFile, Suite, Truth};
use crate::{Error, decode, parse_truth};

pub const MANIFEST_FILE: &str = "suite.json";
pub const TRUTH_FILE: &str = "callgraph.json";
pub const OPTIONAL_FILE: &str = "optional.json";
const DESCRIPTION_FILE: &str = "README.md";

const BUNDLED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/suite_files.rs"));

/// The cases of `benchmark-suite/`, as they were at build time.
pub fn bundled() -> Result<Suite, Error> {
    read(BUNDLED.iter().copied())
}

/// Whether `read` has a use for this file.
pub fn is_suite_path(path: &str) -> bool {
    is_python_path(path) || [MANIFEST_FILE, TRUTH_FILE, OPTIONAL_FILE, DESCRIPTION_FILE].contains(&split(path).1)
}

/// Makes a suite of files, given by their paths within its folder.
pub fn read<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Suite, Error> {
    let files = Files(files.into_iter().collect());
    let manifest = files.text(MANIFEST_FILE).map(|json| Manifest::parse(&json)).transpose()?.unwrap_or_default();
    let mut cases = Vec::new();
    for (folder, _) in files.0.keys().map(|path| split(path)).filter(|(_, name)| *name == TRUTH_FILE) {
        let name = folder.strip_suffix('/').unwrap_or(".");
        if !manifest.errata.contains_key(name) {
            cases.push(files.case(name, folder)?);
        }
    }
    if cases.is_empty() {
        return Err(Error::EmptySuite);
    }
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(Suite { counted: manifest.counted(), cases })
}

/// A `suite.json`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Manifest {
    callees: Callees,
    /// The cases to leave out, each with the reason.
    errata: BTreeMap<String, IgnoredAny>,
}

#[derive(Default, Deserialize)]
enum Callees {
    #[serde(rename = "project")]
    Project,
    #[serde(rename = "project and built-in")]
    Builtins,
    #[default]
    #[serde(rename = "all")]
    All,
}

impl Manifest {
    pub fn parse(json: &str) -> Result<Self, Error> {
        serde_json::from_str(json).map_err(|error| fault(MANIFEST_FILE, error))
    }

    pub fn counted(&self) -> Counted {
        match self.callees {
            Callees::Project => Counted::Project,
            Callees::Builtins => Counted::Builtins,
            Callees::All => Counted::All,
        }
    }
}

struct Files<'a>(BTreeMap<&'a str, &'a [u8]>);

impl Files<'_> {
    fn case(&self, name: &str, folder: &str) -> Result<Case, Error> {
        let files: Vec<_> = (self.0.range(folder..))
            .map_while(|(path, bytes)| Some((path.strip_prefix(folder)?, bytes)))
            .filter(|(path, _)| is_python_path(path))
            .map(|(path, bytes)| SourceFile { path: path.to_owned(), text: decode(bytes).text.into() })
            .collect();
        if files.is_empty() {
            return Err(fault(&format!("{folder}{TRUTH_FILE}"), "there is no Python file beside this truth"));
        }
        Ok(Case {
            name: name.to_owned(),
            category: name.split_once('/').map_or(name, |(category, _)| category).to_owned(),
            description: self.text(&format!("{folder}{DESCRIPTION_FILE}")).unwrap_or_default().trim().to_owned(),
            files,
            truth: Truth {
                edges: self.graph(&format!("{folder}{TRUTH_FILE}"))?.unwrap_or_default(),
                optional: self.graph(&format!("{folder}{OPTIONAL_FILE}"))?,
            },
        })
    }

    fn text(&self, path: &str) -> Option<String> {
        self.0.get(path).map(|bytes| decode(bytes).text)
    }

    fn graph(&self, path: &str) -> Result<Option<PycgGraph>, Error> {
        self.text(path).map(|json| parse_truth(&json).map_err(|error| fault(path, error))).transpose()
    }
}

fn fault(path: &str, message: impl ToString) -> Error {
    Error::SuiteFile { path: path.to_owned(), message: message.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn suite(files: &[(&str, &str)]) -> Result<Suite, Error> {
        read(files.iter().map(|(path, text)| (*path, text.as_bytes())))
    }

    #[test]
    fn a_case_has_only_its_own_files() {
        let suite = suite(&[
            ("suite.json", r#"{"callees": "project and built-in", "errata": {"args/wrong": "its truth is"}}"#),
            ("args/call/callgraph.json", "{}"),
            ("args/call/optional.json", r#"{"main": ["main.f"]}"#),
            ("args/call/README.md", "A call.\n"),
            ("args/call/main.py", ""),
            ("args/call/pkg/util.py", ""),
            ("stubs/ext.py", ""),
            ("args/call_twice/main.py", ""),
            ("args/wrong/callgraph.json", "not even JSON"),
        ])
        .unwrap();
        let [case] = &suite.cases[..] else { panic!("{:?}", suite.cases) };
        assert_eq!((&*case.name, &*case.category, &*case.description), ("args/call", "args", "A call."));
        assert_eq!(case.files.iter().map(|file| &file.path).collect::<Vec<_>>(), ["main.py", "pkg/util.py"]);
        assert!(case.truth.optional.is_some());
        assert_eq!(suite.counted, Counted::Builtins);
    }

    #[test]
    fn a_fault_names_its_file() {
        let message = |files| suite(files).unwrap_err().to_string();
        assert!(message(&[("a/callgraph.json", "["), ("a/main.py", "")]).starts_with("a/callgraph.json: not a call"));
        assert!(message(&[("a/callgraph.json", "{}")]).starts_with("a/callgraph.json: there is no Python file"));
        assert!(message(&[("suite.json", r#"{"callees": "some"}"#)]).contains("`project and built-in`"));
        assert!(message(&[("a/main.py", "")]).starts_with("no case found"));
    }
}
