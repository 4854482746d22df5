//! Reads ground truths and suites from disk.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use callscope_core::suite::{self, MANIFEST_FILE, Manifest, OPTIONAL_FILE, TRUTH_FILE};
use callscope_core::wire::{Counted, PycgGraph, Suite, Truth};
use callscope_core::{decode, layout, parse_truth};
use walkdir::{DirEntry, WalkDir};

use crate::sources::{relative, unreadable};

/// The one folder given, if it is laid out as a case of a suite.
pub fn case_folder(paths: &[PathBuf]) -> Option<PathBuf> {
    let [folder] = paths else { return None };
    folder.join(TRUTH_FILE).is_file().then(|| folder.clone())
}

/// A truth, and which edges count if it belongs to a suite. A `callgraph.json` brings its `optional.json`.
pub fn read_truth(file: &Path) -> Result<(Truth, Option<Counted>)> {
    let edges = read_graph(file)?;
    if !file.ends_with(TRUTH_FILE) {
        return Ok((Truth { edges, optional: None }, None));
    }
    let optional = Some(file.with_file_name(OPTIONAL_FILE)).filter(|file| file.is_file());
    let manifest = dunce::canonicalize(file)?.ancestors().map(|up| up.join(MANIFEST_FILE)).find(|file| file.is_file());
    let counted = manifest.as_deref().map(read_manifest).transpose()?.map(|manifest| manifest.counted());
    Ok((Truth { edges, optional: optional.as_deref().map(read_graph).transpose()? }, counted))
}

pub fn read_suite(folder: &Path) -> Result<Suite> {
    ensure!(fs::metadata(folder).with_context(|| unreadable(folder))?.is_dir(), "{} is not a folder", folder.display());
    let is_searched =
        |entry: &DirEntry| entry.depth() == 0 || !layout::is_skipped_folder(&entry.file_name().to_string_lossy());
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).into_iter().filter_entry(is_searched) {
        let file = entry?.into_path();
        let path = relative(&file, folder);
        if suite::is_suite_path(&path) && file.is_file() {
            files.push((path, fs::read(&file).with_context(|| unreadable(&file))?));
        }
    }
    let files = files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()));
    suite::read(files).with_context(|| format!("in {}", folder.display()))
}

fn read_manifest(file: &Path) -> Result<Manifest> {
    Manifest::parse(&read_text(file)?).with_context(|| format!("in {}", file.with_file_name("").display()))
}

fn read_graph(file: &Path) -> Result<PycgGraph> {
    parse_truth(&read_text(file)?).with_context(|| file.display().to_string())
}

fn read_text(file: &Path) -> Result<String> {
    Ok(decode(&fs::read(file).with_context(|| unreadable(file))?).text)
}
