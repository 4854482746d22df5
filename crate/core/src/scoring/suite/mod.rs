//! Reads a suite, in PyCG's layout or in JARVIS's: each `callgraph.json` makes a case.

mod manifest;
mod places;

use std::collections::BTreeMap;

pub use manifest::Manifest;
use places::Place;

use crate::input::layout::{is_python_path, is_skipped_folder, split};
use crate::wire::{Case, SourceFile, Suite, Truth};
use crate::{Error, decode, parse_truth};

pub const MANIFEST_FILE: &str = "suite.json";
pub const TRUTH_FILE: &str = "callgraph.json";
const OPTIONAL_FILE: &str = "optional.json";
const JUDGED_FILE: &str = "judged.json";
const DESCRIPTION_FILE: &str = "README.md";

/// The files that make up a case's truth.
pub const TRUTH_FILES: [&str; 3] = [TRUTH_FILE, OPTIONAL_FILE, JUDGED_FILE];

/// The files of `benchmark-suite/`, as they were at build time.
pub const BUNDLED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/suite_files.rs"));

pub fn bundled() -> Result<Suite, Error> {
    Files::new(BUNDLED.iter().copied()).suite()
}

/// Whether a suite's reader has a use for this file.
pub fn is_suite_path(path: &str) -> bool {
    let name = split(path).1;
    is_python_path(path) || TRUTH_FILES.contains(&name) || [MANIFEST_FILE, DESCRIPTION_FILE].contains(&name)
}

/// The files of a suite, by their paths within its folder.
pub struct Files<'a>(BTreeMap<&'a str, &'a [u8]>);

impl<'a> Files<'a> {
    pub fn new(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        Self(files.into_iter().filter(|(path, _)| !split(path).0.split('/').any(is_skipped_folder)).collect())
    }

    /// The files of an archive or an upload, which may all lie in the suite's own folder.
    pub fn unpacked(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        let files = Self::new(files);
        let mut paths = files.0.keys().filter(|path| is_suite_path(path)).peekable();
        match paths.peek().and_then(|path| Some(&path[..=path.find('/')?])) {
            Some(top) if paths.all(|path| path.starts_with(top)) => Self(files.within(top).collect()),
            _ => files,
        }
    }

    /// Without the cases that its errata name.
    pub fn suite(&self) -> Result<Suite, Error> {
        self.read(false)
    }

    pub fn suite_with_errata(&self) -> Result<Suite, Error> {
        self.read(true)
    }

    /// The files in a folder, by their paths within it.
    pub fn within<'s>(&'s self, folder: &'s str) -> impl Iterator<Item = (&'a str, &'a [u8])> {
        let from_there = self.0.range::<str, _>((std::ops::Bound::Included(folder), std::ops::Bound::Unbounded));
        from_there.map_while(move |(path, bytes)| Some((path.strip_prefix(folder)?, *bytes)))
    }

    /// The folder of the stand-ins for absent libraries, if the suite has one.
    pub fn stubs_folder(&self) -> Result<Option<String>, Error> {
        let (base, manifest) = self.manifest()?;
        Ok(manifest.stubs().map(|folder| format!("{base}{folder}")))
    }

    /// The truth in a folder.
    pub fn truth(&self, folder: &str) -> Result<Truth, Error> {
        let graph = |name| self.parse(&format!("{folder}{name}"), parse_truth);
        Ok(Truth {
            edges: graph(TRUTH_FILE)?.unwrap_or_default(),
            optional: graph(OPTIONAL_FILE)?,
            judged: self.parse(&format!("{folder}{JUDGED_FILE}"), |json| serde_json::from_str(json))?,
        })
    }

    fn read(&self, keeps_errata: bool) -> Result<Suite, Error> {
        let (base, manifest) = self.manifest()?;
        let stubs = self.stubs_folder()?.map(|folder| self.sources(&folder)).unwrap_or_default();
        let (mut cases, mut errata, mut unpaired) = (Vec::new(), BTreeMap::new(), Vec::new());
        for place in places::find(&Vec::from_iter(self.0.keys().copied()), base) {
            let path = place.truth.strip_prefix(base).unwrap_or(place.truth).trim_end_matches('/');
            let erratum = manifest.errata.get(&place.name).or(manifest.errata.get(path));
            errata.extend(erratum.filter(|_| !keeps_errata).map(|reason| (place.name.clone(), reason.clone())));
            match place.program {
                _ if erratum.is_some() && !keeps_errata => {}
                Some(folder) => cases.push(self.case(&place, folder)?),
                None => unpaired.push(fault(
                    &format!("{}{TRUTH_FILE}", place.truth),
                    "there is no Python file beside this truth, or in a parallel folder",
                )),
            }
        }
        if cases.is_empty() {
            return Err(unpaired.into_iter().next().unwrap_or(Error::EmptySuite));
        }
        cases.sort_by(|a, b| a.name.cmp(&b.name));
        let warnings = unpaired.iter().map(|fault| format!("{fault}, so it is left out")).collect();
        Ok(Suite { counted: manifest.counted(), cases, stubs, errata, warnings })
    }

    /// The outermost `suite.json` that has every case below it, and its folder.
    fn manifest(&self) -> Result<(&'a str, Manifest), Error> {
        let named = |name| self.0.keys().map(|path| split(path)).filter(move |file| file.1 == name).map(|file| file.0);
        let around_all = named(MANIFEST_FILE).filter(|base| named(TRUTH_FILE).all(|case| case.starts_with(base)));
        let base = around_all.min_by_key(|base| base.len()).unwrap_or_default();
        let manifest = self.text(&format!("{base}{MANIFEST_FILE}")).map(|json| Manifest::parse(&json));
        Ok((base, manifest.transpose()?.unwrap_or_default()))
    }

    fn case(&self, Place { name, truth, .. }: &Place, folder: &str) -> Result<Case, Error> {
        let description = [folder, truth].iter().find_map(|folder| self.text(&format!("{folder}{DESCRIPTION_FILE}")));
        Ok(Case {
            name: name.clone(),
            category: name.split_once('/').map_or(name.as_str(), |(category, _)| category).to_owned(),
            description: description.unwrap_or_default().trim().to_owned(),
            folder: folder.to_owned(),
            files: self.sources(folder),
            truth: self.truth(truth)?,
        })
    }

    fn sources(&self, folder: &str) -> Vec<SourceFile> {
        let python = self.within(folder).filter(|(path, _)| is_python_path(path));
        python.map(|(path, bytes)| SourceFile { path: path.to_owned(), text: decode(bytes).text.into() }).collect()
    }

    fn text(&self, path: &str) -> Option<String> {
        self.0.get(path).map(|bytes| decode(bytes).text)
    }

    fn parse<T, E: ToString>(&self, path: &str, parse: fn(&str) -> Result<T, E>) -> Result<Option<T>, Error> {
        self.text(path).map(|json| parse(&json).map_err(|error| fault(path, error))).transpose()
    }
}

fn fault(path: &str, message: impl ToString) -> Error {
    Error::SuiteFile { path: path.to_owned(), message: message.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::Counted;

    fn suite(files: &[(&str, &str)]) -> Result<Suite, Error> {
        Files::new(files.iter().map(|(path, text)| (*path, text.as_bytes()))).suite()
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
    fn a_truth_without_a_program_does_not_take_another_categorys() {
        let files = ["args/call/main.py", "args/own/main.py", "args/own/callgraph.json", "lists/call/callgraph.json"];
        let suite = suite(&files.map(|path| (path, "{}"))).unwrap();
        assert_eq!((suite.cases.len(), suite.warnings.len()), (1, 1));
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
