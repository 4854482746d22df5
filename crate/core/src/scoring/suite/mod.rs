//! Reads a suite: each `callgraph.json` makes a case, and so does each truth of a published macro-benchmark.

mod artifacts;
mod manifest;
mod places;
mod scope;

use std::collections::{BTreeMap, BTreeSet};

use artifacts::Labelled;
pub use manifest::Manifest;
use places::Place;
pub use scope::INSTALLED;
use scope::Scope;

use crate::input::layout::{is_python_path, is_skipped_folder, split};
use crate::wire::{Case, Counted, SourceFile, Suite, Truth};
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

/// Which of a suite's cases to read.
#[derive(Default)]
pub struct Selection<'a> {
    /// Categories and cases. With none, all.
    pub only: &'a [String],
    pub keeps_errata: bool,
}

impl Selection<'_> {
    fn takes(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|part| lies_in(name, part))
    }
}

fn lies_in(name: &str, part: &str) -> bool {
    let part = format!("/{}/", part.replace('\\', "/").trim_matches('/'));
    format!("/{name}/").starts_with(&part)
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

    pub fn select(&self, selection: &Selection) -> Result<Suite, Error> {
        let (base, manifest) = self.manifest()?;
        let paths = Vec::from_iter(self.bytes.keys().copied());
        let places = places::find(&paths, base, self.name);
        let labelled = Vec::from_iter(paths.iter().filter_map(|path| Labelled::at(path)));
        let (mut cases, mut errata, mut unpaired) = (Vec::new(), BTreeMap::new(), Vec::new());
        let mut is_wanted = |name: &str, path: &str| {
            let erratum = manifest.errata.get(name).or(manifest.errata.get(path)).filter(|_| !selection.keeps_errata);
            errata.extend(erratum.filter(|_| selection.takes(name)).map(|reason| (name.to_owned(), reason.clone())));
            erratum.is_none() && selection.takes(name)
        };
        // What the chosen truths cover, if the manifest does not say.
        let mut conventions = Vec::new();
        for place in &places {
            match place.program {
                _ if !is_wanted(&place.name, place.truth.strip_prefix(base).unwrap_or("").trim_end_matches('/')) => {}
                Some(folder) => {
                    cases.push(self.case(place, folder)?);
                    conventions.push(Counted::All);
                }
                None => unpaired.push(fault(
                    &format!("{}{TRUTH_FILE}", place.truth),
                    "there is no Python file beside this truth, or in a parallel folder",
                )),
            }
        }
        for truth in &labelled {
            let name = truth.name(places.is_empty());
            match is_wanted(&name, &name).then(|| self.labelled_case(name, truth)).transpose()? {
                Some(case) if case.files.is_empty() => {
                    unpaired.push(fault(truth.truth, format!("{} has none of the modules it names", truth.program)));
                }
                Some(case) => {
                    cases.push(case);
                    conventions.push(truth.counted());
                }
                None => {}
            }
        }
        if let Some(part) = selection.only.iter().find(|part| !cases.iter().any(|case| lies_in(&case.name, part))) {
            return Err(Error::UnknownCase(part.clone()));
        }
        if cases.is_empty() {
            return Err(unpaired.into_iter().next().unwrap_or(Error::EmptySuite));
        }
        cases.sort_by(|a, b| a.name.cmp(&b.name));

        let stubs = self.stubs_folder()?;
        let folders = BTreeSet::from_iter(cases.iter().flat_map(|case| &case.libraries).filter(|it| *it != INSTALLED));
        let libraries = BTreeMap::from_iter(folders.into_iter().map(|folder| (folder.clone(), self.sources(folder))));
        let mut warnings = Vec::from_iter(unpaired.iter().map(|fault| format!("{fault}, so it is left out")));
        // An artifact has tools and scripts too.
        if selection.only.is_empty() && labelled.is_empty() {
            let programs = Vec::from_iter(places.iter().filter_map(|place| place.program));
            let used = stubs.iter().chain(libraries.keys()).map(String::as_str);
            let taken = Vec::from_iter(programs.iter().copied().chain(places.iter().map(|it| it.truth)).chain(used));
            let lone = places::without_truth(&paths, &programs, &taken).into_iter();
            let lone = lone.map(|folder| folder.strip_prefix(base).unwrap_or(folder).trim_end_matches('/'));
            let lone = lone.filter(|folder| !manifest.errata.contains_key(*folder));
            warnings.extend(lone.map(|folder| format!("{folder} has no {TRUTH_FILE}, so it is left out")));
        }
        if !labelled.is_empty() && cases.iter().any(|case| places.iter().any(|place| place.name == case.name)) {
            let categories = BTreeSet::from_iter(labelled.iter().map(|truth| truth.mode.unwrap_or("macro")));
            let categories = Vec::from_iter(categories).join(", ");
            warnings.push(format!("the totals mix a micro-benchmark with real projects, which are in {categories}"));
        }
        let shared = conventions.iter().copied().reduce(|a, b| if a == b { a } else { Counted::All });
        let counted = manifest.counted().or(shared).unwrap_or(Counted::All);
        let stubs = stubs.map(|folder| self.sources(&folder)).unwrap_or_default();
        Ok(Suite { counted, cases, stubs, libraries, errata, warnings })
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

    fn case(&self, Place { name, truth, .. }: &Place, folder: &str) -> Result<Case, Error> {
        let description = [folder, truth].iter().find_map(|folder| self.text(folder, DESCRIPTION_FILE));
        let home = if self.find(truth, SCOPE_FILE).is_some() { truth } else { folder };
        let scope: Scope = self.parse(home, SCOPE_FILE, |json| serde_json::from_str(json))?.unwrap_or_default();
        let wrong = |message| fault(&format!("{home}{SCOPE_FILE}"), message);
        let (root, libraries) = (scope.root(folder).map_err(wrong)?, scope.libraries(folder).map_err(wrong)?);
        let mut files = self.sources(&root);
        files.retain(|file| {
            let path = format!("{root}{}", file.path);
            let is_library = libraries.iter().any(|library| library.len() > root.len() && path.starts_with(library));
            !is_library && !scope.excludes(path.strip_prefix(folder).unwrap_or(&file.path))
        });
        let is_empty = |library: &&String| *library != INSTALLED && self.within(library).next().is_none();
        if let Some(library) = libraries.iter().find(is_empty) {
            return Err(wrong(format!("the folder of libraries {library} has no Python file")));
        }
        if files.is_empty() {
            return Err(wrong("its root and exclusions leave no Python file".to_owned()));
        }
        Ok(Case {
            description: description.unwrap_or_default().trim().to_owned(),
            entries: scope.entries,
            libraries,
            ..new_case(name.clone(), root, files, self.truth(truth)?)
        })
    }

    fn labelled_case(&self, name: String, labelled: &Labelled) -> Result<Case, Error> {
        let (folder, file) = split(labelled.truth);
        let edges = self.parse(folder, file, parse_truth)?.unwrap_or_default();
        let (root, files) = scope::labelled_part(self.sources(&labelled.program), &edges);
        Ok(Case {
            entries: if labelled.has_entries() { scope::starts_of(&files, &edges) } else { Vec::new() },
            libraries: labelled.has_libraries().then(|| INSTALLED.to_owned()).into_iter().collect(),
            ..new_case(name, format!("{}{root}", labelled.program), files, Truth { edges, ..Truth::default() })
        })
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

fn new_case(name: String, folder: String, files: Vec<SourceFile>, truth: Truth) -> Case {
    let category = name.split_once('/').map_or(name.as_str(), |(category, _)| category).to_owned();
    let (description, entries, libraries) = Default::default();
    Case { name, category, description, folder, files, truth, entries, libraries }
}

fn fault(path: &str, message: impl ToString) -> Error {
    Error::SuiteFile { path: path.to_owned(), message: message.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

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
