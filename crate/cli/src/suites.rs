//! Reads ground truths, suites and other tools' saved outputs from disk.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use callscope_core::layout::{is_python_path, is_skipped_folder};
use callscope_core::suite::{self, Files, MANIFEST_FILE, Manifest, TRUTH_FILE, TRUTH_FILES, is_truth_path};
use callscope_core::wire::{Counted, Trace, Truth};
use callscope_core::{Error, Judge, Project, decode, parse_truth};

use crate::arguments::Input;
use crate::folders::Contents;
use crate::sources::{relative, unreadable};

/// What the algorithms are scored against.
pub enum Reference {
    /// With the edges that count, if it belongs to a suite.
    Truth(Truth, Option<Counted>),
    Run(Trace),
}

impl Reference {
    pub fn judge(&self, project: &Project, edges: Option<Counted>) -> Judge {
        match self {
            Self::Truth(truth, of_suite) => project.judge(truth, edges.or(*of_suite).unwrap_or(Counted::All)),
            // A run sees every call to the project's code, but only the written ones to other code.
            Self::Run(trace) => project.judge_by_run(trace, edges.unwrap_or(Counted::Project)),
        }
    }
}

/// If the input is a case of a suite, its truth and its root are the defaults.
pub fn take_case(input: &mut Input, truth: &mut Option<PathBuf>) {
    if let Some(case) = case_folder(&input.paths) {
        truth.get_or_insert(case.join(TRUTH_FILE));
        input.package.get_or_insert(case);
    }
}

/// The one folder given, if it is laid out as a case of a suite.
pub fn case_folder(paths: &[PathBuf]) -> Option<PathBuf> {
    let [folder] = paths else { return None };
    folder.join(TRUTH_FILE).is_file().then(|| folder.clone())
}

/// The stand-ins for absent libraries of the suite that a case belongs to.
pub fn stubs_of(case: &Path) -> Result<Option<PathBuf>> {
    Ok(manifest_above(case)?.and_then(|(folder, manifest)| Some(folder.join(manifest.stubs()?))))
}

/// A graph or a saved trace. A `callgraph.json` brings the rest of its case's truth.
pub fn read_reference(file: &Path) -> Result<Reference> {
    let json = read_text(file)?;
    let edges = match (parse_truth(&json), Trace::parse(&json)) {
        (Ok(edges), _) => edges,
        (_, Ok(trace)) => return Ok(Reference::Run(trace)),
        (Err(not_a_graph), Err(not_a_trace)) => {
            let error = if json.contains("\"partial\"") { not_a_trace } else { not_a_graph };
            return Err(error).with_context(|| file.display().to_string());
        }
    };
    if !file.ends_with(TRUTH_FILE) {
        return Ok(Reference::Truth(Truth { edges, ..Truth::default() }, None));
    }
    let beside =
        TRUTH_FILES.iter().filter_map(|&name| Some((name.to_owned(), fs::read(file.with_file_name(name)).ok()?)));
    let truth = Files::new(Contents(beside.collect()).iter()).truth("");
    let truth = truth.with_context(|| format!("beside {}", file.display()))?;
    Ok(Reference::Truth(truth, manifest_above(file)?.map(|(_, manifest)| manifest.counted().unwrap_or(Counted::All))))
}

fn manifest_above(path: &Path) -> Result<Option<(PathBuf, Manifest)>> {
    let path = dunce::canonicalize(path)?;
    // A suite further up would not search such a folder, so this is no part of it.
    let is_skipped = |folder: &Path| folder.file_name().is_some_and(|name| is_skipped_folder(&name.to_string_lossy()));
    let nearest = path.ancestors().find(|folder| folder.join(MANIFEST_FILE).is_file() || is_skipped(folder));
    let Some(folder) = nearest.filter(|folder| folder.join(MANIFEST_FILE).is_file()) else { return Ok(None) };
    let manifest = Manifest::parse(&read_text(&folder.join(MANIFEST_FILE))?);
    Ok(Some((folder.to_owned(), manifest.with_context(|| format!("in {}", folder.display()))?)))
}

/// A suite's files, which a run of one of its programs needs as they are.
pub struct SuiteSource {
    pub name: String,
    /// The last part of its path, which a suite that is one case gives to it.
    own_name: String,
    contents: Contents,
    /// The files on disk that hold its truths.
    truths: Vec<PathBuf>,
}

impl SuiteSource {
    /// A folder, a zip file, or else the bundled suite. Only programs that run need the data files beside them.
    pub fn read(path: Option<&Path>, truths: Option<&Path>, with_data: bool) -> Result<Self> {
        let owned = |(path, bytes): (&str, &[u8])| (path.to_owned(), bytes.to_vec());
        let mut on_disk = Vec::new();
        let mut read = |path: &Path, is_wanted| -> Result<Vec<_>> {
            if !fs::metadata(path).with_context(|| unreadable(path))?.is_dir() {
                let (name, contents) = (last_name(path), Contents::of_archive(path, is_wanted)?);
                return Ok(Files::unpacked(&name, contents.iter()).within("").map(owned).collect());
            }
            let (folder, files) = (dunce::canonicalize(path)?, Contents::of_folder(path, is_wanted)?.0);
            on_disk.extend(files.iter().filter(|(path, _)| is_truth_path(path)).map(|(path, _)| folder.join(path)));
            Ok(files)
        };
        let mut files = match path {
            Some(path) => read(path, if with_data { |_| true } else { suite::is_suite_path })?,
            None => suite::BUNDLED.iter().copied().map(owned).collect(),
        };
        if let Some(truths) = truths {
            files.retain(|(path, _)| !is_truth_path(path));
            files.extend(read(truths, is_truth_path)?);
        }
        if let Some(folder) = path.filter(|path| path.is_dir())
            && files.iter().all(|(path, _)| !Path::new(path).ends_with(MANIFEST_FILE))
        {
            files = as_part_of_suite(folder, files)?;
        }
        Ok(Self {
            name: path.map_or("bundled".into(), |path| path.display().to_string()),
            own_name: path.map(last_name).unwrap_or_default(),
            contents: Contents(files),
            truths: on_disk,
        })
    }

    pub fn files(&self) -> Files<'_> {
        Files::new(self.contents.iter()).named(&self.own_name)
    }

    /// Reads a tool's saved files, from a folder, a zip file or one JSON file. A truth is never among them.
    pub fn read_outputs<T>(&self, path: &Path, read: impl FnOnce(&Contents) -> Result<T, Error>) -> Result<T> {
        let is_wanted = |path: &str| is_json(Path::new(path)) || is_python_path(path);
        let place = dunce::canonicalize(path).with_context(|| unreadable(path))?;
        let mut contents = match () {
            _ if path.is_dir() => Contents::of_folder(path, is_wanted)?,
            _ if self.truths.contains(&place) => Contents(Vec::new()),
            _ if is_json(path) => Contents(vec![(path.to_string_lossy().into(), fs::read(path)?)]),
            _ => Contents::of_archive(path, is_wanted)?,
        };
        contents.0.retain(|(file, _)| !self.truths.contains(&place.join(file)));
        read(&contents).with_context(|| format!("in {}", path.display()))
    }
}

pub fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("json"))
}

/// Of a folder, or of an archive without its extension.
fn last_name(path: &Path) -> String {
    let path = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    name.map_or("case".into(), |name| name.to_string_lossy().trim_end_matches(".tar").to_owned())
}

/// A category or a case keeps the names, the `suite.json` and the stubs of the suite that it lies in.
fn as_part_of_suite(folder: &Path, files: Vec<(String, Vec<u8>)>) -> Result<Vec<(String, Vec<u8>)>> {
    let Some((top, manifest)) = manifest_above(folder)? else { return Ok(files) };
    let below = |prefix: String, files: Vec<(String, _)>| {
        files.into_iter().map(move |(path, bytes)| (format!("{prefix}{path}"), bytes))
    };
    let mut whole = Vec::from_iter(below(relative(&dunce::canonicalize(folder)?, &top) + "/", files));
    whole.push((MANIFEST_FILE.to_owned(), fs::read(top.join(MANIFEST_FILE))?));
    if let Some(stubs) = manifest.stubs().filter(|stubs| top.join(stubs).is_dir()) {
        whole.extend(below(stubs.clone(), Contents::of_folder(&top.join(stubs), |_| true)?.0));
    }
    Ok(whole)
}

fn read_text(file: &Path) -> Result<String> {
    Ok(decode(&fs::read(file).with_context(|| unreadable(file))?).text)
}
