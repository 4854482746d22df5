//! From a suite's files to its cases.

use std::collections::{BTreeMap, BTreeSet};

use callscope_ir::Order;

use super::artifacts::Labelled;
use super::places::{self, Place};
use super::scope::{self, INSTALLED, Scope};
use super::{DESCRIPTION_FILE, Files, SCOPE_FILE, TRUTH_FILE, fault};
use crate::input::layout::split;
use crate::wire::{Case, Counted, SourceFile, Suite, Truth};
use crate::{Error, parse_truth};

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

impl Files<'_> {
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
        cases.order_by(|a, b| a.name.cmp(&b.name));

        let stubs = self.stubs_folder()?;
        let folders = BTreeSet::from_iter(cases.iter().flat_map(|case| &case.libraries).filter(|it| *it != INSTALLED));
        let libraries = BTreeMap::from_iter(folders.into_iter().map(|folder| (folder.clone(), self.sources(folder))));
        let mut warnings = Vec::from_iter(unpaired.iter().map(|fault| format!("{fault}, so it is left out")));
        // An artifact has tools and scripts too.
        if selection.only.is_empty() && labelled.is_empty() {
            let used = Vec::from_iter(stubs.iter().chain(libraries.keys()).map(String::as_str));
            let lone = places::without_truth(&paths, &places, &used).into_iter();
            let lone = lone.map(|folder| folder.strip_prefix(base).unwrap_or(folder).trim_end_matches('/'));
            let lone = lone.filter(|folder| !manifest.errata.contains_key(*folder));
            warnings.extend(lone.map(|folder| format!("{folder} has no {TRUTH_FILE}, so it is left out")));
        }
        let is_small = |case: &Case| places.iter().any(|place| place.name == case.name);
        if cases.iter().any(is_small) && !cases.iter().all(is_small) {
            let categories = BTreeSet::from_iter(labelled.iter().map(|truth| truth.mode.unwrap_or("macro")));
            let categories = Vec::from_iter(categories).join(", ");
            warnings.push(format!("the totals mix a micro-benchmark with real projects, which are in {categories}"));
        }
        let shared = conventions.iter().copied().reduce(|a, b| if a == b { a } else { Counted::All });
        let counted = manifest.counted().or(shared).unwrap_or(Counted::All);
        let stubs = stubs.map(|folder| self.sources(&folder)).unwrap_or_default();
        Ok(Suite { counted, cases, stubs, libraries, errata, warnings })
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
}

fn new_case(name: String, folder: String, files: Vec<SourceFile>, truth: Truth) -> Case {
    let category = name.split_once('/').map_or(name.as_str(), |(category, _)| category).to_owned();
    let (description, entries, libraries) = Default::default();
    Case { name, category, description, folder, files, truth, entries, libraries }
}
