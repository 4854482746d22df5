//! Reads ground truths, suites and other tools' saved outputs from disk.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use callscope_core::bench::{Output, saved_outputs};
use callscope_core::layout::is_skipped_folder;
use callscope_core::suite::{self, Files, MANIFEST_FILE, Manifest, TRUTH_FILE, TRUTH_FILES};
use callscope_core::wire::{Counted, Suite, Trace, Truth};
use callscope_core::{Judge, Project, decode, parse_truth};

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
    Ok(Reference::Truth(truth, manifest_above(file)?.map(|(_, manifest)| manifest.counted())))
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
    contents: Contents,
}

impl SuiteSource {
    /// A folder, a zip file, or else the bundled suite. Only programs that run need the data files beside them.
    pub fn read(path: Option<&Path>, truths: Option<&Path>, with_data: bool) -> Result<Self> {
        let owned = |(path, bytes): (&str, &[u8])| (path.to_owned(), bytes.to_vec());
        let read = |path: &Path, is_wanted| -> Result<Vec<_>> {
            Ok(match fs::metadata(path).with_context(|| unreadable(path))?.is_dir() {
                true => Contents::of_folder(path, is_wanted)?.0,
                false => Files::unpacked(Contents::of_archive(path, is_wanted)?.iter()).within("").map(owned).collect(),
            })
        };
        let mut files = match path {
            Some(path) => read(path, if with_data { |_| true } else { suite::is_suite_path })?,
            None => suite::BUNDLED.iter().copied().map(owned).collect(),
        };
        if let Some(truths) = truths {
            files.retain(|(path, _)| !is_truth(path));
            files.extend(read(truths, is_truth)?);
        }
        if let Some(folder) = path.filter(|path| path.is_dir())
            && files.iter().all(|(path, _)| !Path::new(path).ends_with(MANIFEST_FILE))
        {
            files = as_part_of_suite(folder, files)?;
        }
        Ok(Self { name: path.map_or("bundled".into(), |path| path.display().to_string()), contents: Contents(files) })
    }

    pub fn files(&self) -> Files<'_> {
        Files::new(self.contents.iter())
    }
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

fn is_truth(path: &str) -> bool {
    TRUTH_FILES.iter().any(|name| Path::new(path).ends_with(name))
}

/// From a folder, a zip file or one JSON file.
pub fn read_outputs(suite: &Suite, tool: &str, path: &Path) -> Result<Vec<Output>> {
    let is_json = |path: &str| Path::new(path).extension().is_some_and(|kind| kind.eq_ignore_ascii_case("json"));
    let contents = match path.to_string_lossy() {
        _ if path.is_dir() => Contents::of_folder(path, is_json)?,
        name if is_json(&name) => Contents(vec![(name.into(), fs::read(path).with_context(|| unreadable(path))?)]),
        _ => Contents::of_archive(path, is_json)?,
    };
    saved_outputs(suite, tool, contents.iter()).with_context(|| format!("in {}", path.display()))
}

fn read_text(file: &Path) -> Result<String> {
    Ok(decode(&fs::read(file).with_context(|| unreadable(file))?).text)
}
