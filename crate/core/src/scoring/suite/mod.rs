//! Reads a suite: each `callgraph.json` makes a case, and so does each truth of a published macro-benchmark.

mod artifacts;
mod cases;
mod manifest;
mod places;
mod scope;

use std::collections::BTreeMap;

use artifacts::Labelled;
pub use cases::Selection;
pub use manifest::Manifest;
pub use scope::INSTALLED;

use crate::input::layout::{is_python_path, is_skipped_folder, split};
use crate::wire::{SourceFile, Suite, Truth};
use crate::{Error, decode, parse_truth};

pub const MANIFEST_FILE: &str = "suite.json";
pub const TRUTH_FILE: &str = "callgraph.json";
const OPTIONAL_FILE: &str = "optional.json";
const JUDGED_FILE: &str = "judged.json";
const SCOPE_FILE: &str = "case.json";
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
    is_python_path(path) || is_truth_path(path) || describes_suite(path) || is_named(split(path).1, DESCRIPTION_FILE)
}

pub fn is_truth_path(path: &str) -> bool {
    TRUTH_FILES.iter().any(|name| is_named(split(path).1, name)) || Labelled::at(path).is_some()
}

pub(crate) fn describes_suite(path: &str) -> bool {
    [MANIFEST_FILE, SCOPE_FILE].iter().any(|name| is_named(split(path).1, name))
}

/// Whether a path leads through a folder in which a published suite keeps its truths.
pub(crate) fn is_among_truths(path: &str) -> bool {
    path.split('/').any(|part| [artifacts::PYCG_TRUTHS, artifacts::JARVIS_TRUTHS].contains(&part))
}

/// Windows and macOS do not mind the case of a name, so neither do the people who use them.
fn is_named(file: &str, name: &str) -> bool {
    file.eq_ignore_ascii_case(name)
}

/// The files of a suite, by their paths within its folder.
pub struct Files<'a> {
    bytes: BTreeMap<&'a str, &'a [u8]>,
    /// That of its folder.
    name: &'a str,
}

impl<'a> Files<'a> {
    pub fn new(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        let bytes = files.into_iter().filter(|(path, _)| !split(path).0.split('/').any(is_skipped_folder)).collect();
        Self { bytes, name: "case" }
    }

    pub fn named(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    /// The files of an archive or an upload called `name`. One folder around them all is a category, unless it has
    /// that name too, or is the suite's own by what lies in it.
    pub fn unpacked(name: &'a str, files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        let stem = [".zip", ".tar.gz", ".tgz"].iter().find_map(|extension| name.strip_suffix(extension));
        let files = Self::new(files).named(stem.unwrap_or(name));
        let mut paths = files.bytes.keys().filter(|path| is_suite_path(path)).peekable();
        let Some(top) = paths.peek().and_then(|path| Some(&path[..=path.find('/')?])) else { return files };
        let (own, holds) = (top.trim_end_matches('/'), |name| files.find(top, name).is_some());
        match paths.all(|path| path.starts_with(top)) && (own == files.name || holds(MANIFEST_FILE)) {
            true => Self { bytes: files.within(top).collect(), name: own },
            false => files,
        }
    }

    /// Without the cases that its errata name.
    pub fn suite(&self) -> Result<Suite, Error> {
        self.select(&Selection::default())
    }

    /// The files in a folder, by their paths within it.
    pub fn within<'s>(&'s self, folder: &'s str) -> impl Iterator<Item = (&'a str, &'a [u8])> {
        let from_there = self.bytes.range::<str, _>((std::ops::Bound::Included(folder), std::ops::Bound::Unbounded));
        from_there.map_while(move |(path, bytes)| Some((path.strip_prefix(folder)?, *bytes)))
    }

    /// The folder of the stand-ins for absent libraries, if the suite has one.
    pub fn stubs_folder(&self) -> Result<Option<String>, Error> {
        let (base, manifest) = self.manifest()?;
        Ok(manifest.stubs().map(|folder| format!("{base}{folder}")))
    }

    /// The truth in a folder.
    pub fn truth(&self, folder: &str) -> Result<Truth, Error> {
        let graph = |name| self.parse(folder, name, parse_truth);
        Ok(Truth {
            edges: graph(TRUTH_FILE)?.unwrap_or_default(),
            optional: graph(OPTIONAL_FILE)?,
            judged: self.parse(folder, JUDGED_FILE, |json| serde_json::from_str(json))?,
        })
    }

    /// The outermost `suite.json` that has every case below it, and its folder.
    fn manifest(&self) -> Result<(&'a str, Manifest), Error> {
        let files = || self.bytes.keys().map(|path| split(path));
        let named = |name| files().filter(move |file| is_named(file.1, name)).map(|file| file.0);
        let around_all = named(MANIFEST_FILE).filter(|base| named(TRUTH_FILE).all(|case| case.starts_with(base)));
        let base = around_all.min_by_key(|base| base.len()).unwrap_or_default();
        let manifest = self.text(base, MANIFEST_FILE).map(|json| Manifest::parse(&json));
        Ok((base, manifest.transpose()?.unwrap_or_default()))
    }

    fn sources(&self, folder: &str) -> Vec<SourceFile> {
        let python = self.within(folder).filter(|(path, _)| is_python_path(path));
        python.map(|(path, bytes)| SourceFile { path: path.to_owned(), text: decode(bytes).text.into() }).collect()
    }

    fn find(&self, folder: &str, name: &str) -> Option<&'a [u8]> {
        let in_any_case = || self.within(folder).find(|(path, _)| is_named(path, name)).map(|(_, bytes)| bytes);
        self.bytes.get(format!("{folder}{name}").as_str()).copied().or_else(in_any_case)
    }

    fn text(&self, folder: &str, name: &str) -> Option<String> {
        self.find(folder, name).map(|bytes| decode(bytes).text)
    }

    fn parse<T, E: ToString>(
        &self,
        folder: &str,
        name: &str,
        parse: fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Error> {
        let parsed = self.text(folder, name).map(|json| parse(&json));
        parsed.transpose().map_err(|error| fault(&format!("{folder}{name}"), error))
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
        assert_eq!((suite.cases.len(), suite.warnings.len()), (1, 2), "one for the truth, and one for the program");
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
