//! A saved analysis, and the files that it was made from, as they are now.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use callscope_core::wire::{Location, SourceFile};
use callscope_core::{Saved, Survey, convert_notebook, decode, layout, text_digest};
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use crate::arguments::Method;
use crate::exclusions::Exclusions;
use crate::search::Search;
use crate::sources::{relative, unreadable};
use crate::terminal;

/// How far from a likely folder the project's root is looked for.
const FARTHEST_ROOT: usize = 3;
/// How many files are tried at each folder.
const SAMPLE: usize = 8;
const NAMES_SHOWN: usize = 3;

pub fn is_saved(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) && !path.is_dir()
}

pub fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| unreadable(path))?;
    // Nearly all are plain UTF-8, and need no copy. PowerShell's `>` writes UTF-16.
    Ok(match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => text,
        Ok(text) => decode(text.as_bytes()).text,
        Err(error) => decode(error.as_bytes()).text,
    })
}

pub struct SavedAnalysis {
    pub survey: Survey,
    pub files: FilesNow,
}

impl SavedAnalysis {
    pub fn open(path: &Path, text: &str, package: Option<&Path>, method: &Method) -> Result<Self> {
        let survey = Saved(text).survey().with_context(|| unreadable(path))?;
        let own = &survey.run.configuration;
        let is_other = method.algorithm != own.algorithm && method.algorithm != callscope_core::default_algorithm();
        ensure!(
            !is_other && method.is_plain(),
            "{} is a saved analysis, by {own}; the options of an analysis need the sources",
            path.display()
        );
        terminal::remarks(&survey.run);
        Ok(Self { files: FilesNow::of(&survey, path, package), survey })
    }
}

#[derive(Default)]
pub struct FilesNow {
    root: Option<PathBuf>,
    /// Their lines may have moved.
    changed: BTreeSet<String>,
    texts: RefCell<BTreeMap<String, Vec<String>>>,
}

impl FilesNow {
    /// Says on standard error whether they have changed.
    pub fn of(survey: &Survey, path: &Path, package: Option<&Path>) -> Self {
        let mut files = Self::default();
        files.compare(survey, path, package);
        files
    }

    fn compare(&mut self, survey: &Survey, path: &Path, package: Option<&Path>) {
        let (files, name) = (BTreeMap::from_iter(survey.files()), path.display());
        self.root = package.map(Path::to_owned).or_else(|| find_root(path, &files));
        if files.values().any(Option::is_none) {
            return terminal::warning(&format!(
                "{name} has no index, so imports are not followed, nothing is ruled out, and whether the files have \
                 changed is not known; save it again"
            ));
        }
        let Some(root) = &self.root else {
            let advice = "name their folder with --package";
            return terminal::warning(&format!(
                "the files of {name} were not found, so they may have changed; {advice}"
            ));
        };
        let state = |(&file, &digest): (&&str, &Option<&str>)| match text_of(root, file) {
            Some(text) if Some(&*text_digest(&text)) == digest => None,
            text => Some((file.to_owned(), if text.is_some() { "changed" } else { "removed" })),
        };
        let (mut changes, added): (Vec<_>, _) =
            rayon::join(|| files.par_iter().filter_map(state).collect(), || added_files(root, path, &files));
        self.changed = changes.iter().map(|(file, _)| file.clone()).collect();
        changes.extend(added.into_iter().map(|file| (file, "added")));
        if !changes.is_empty() {
            let mut names =
                Vec::from_iter(changes.iter().take(NAMES_SHOWN).map(|(file, how)| format!("{file} ({how})")));
            names.extend((changes.len() > NAMES_SHOWN).then(|| format!("and {} more", changes.len() - NAMES_SHOWN)));
            let names = names.join(", ");
            terminal::warning(&format!(
                "files have changed since {name} was saved, so the answer may be out of date: {names}"
            ));
        }
    }

    pub fn line(&self, location: &Location) -> Option<String> {
        let root = self.root.as_ref().filter(|_| !self.changed.contains(&*location.file))?;
        let mut texts = self.texts.borrow_mut();
        let lines = texts.entry(location.file.to_string()).or_insert_with(|| {
            let text = text_of(root, &location.file).unwrap_or_default().replace("\r\n", "\n");
            text.split(['\n', '\r']).map(str::to_owned).collect()
        });
        lines.get(location.line.checked_sub(1)? as usize).cloned()
    }
}

/// A saved analysis may come from anywhere, so it names no file outside the root.
fn text_of(root: &Path, file: &str) -> Option<String> {
    let is_inside = Path::new(file).components().all(|part| matches!(part, std::path::Component::Normal(_)));
    let bytes =
        Some(root.join(file)).filter(|path| is_inside && path.is_file()).and_then(|path| fs::read(path).ok())?;
    let mut source = SourceFile { path: file.to_owned(), text: decode(&bytes).text.into() };
    convert_notebook(&mut source, &mut Vec::new()).then(|| source.text.to_string())
}

/// The nearest folder with the same files, or else the one with the most of them. A file counts 1, or 2 if it is the same.
fn find_root(saved: &Path, files: &BTreeMap<&str, Option<&str>>) -> Option<PathBuf> {
    let sample = Vec::from_iter(files.iter().step_by(files.len().div_ceil(SAMPLE).max(1)));
    let likeness = |folder: &Path| {
        let texts = sample.iter().filter_map(|&(file, digest)| Some((text_of(folder, file)?, digest)));
        texts.map(|(text, digest)| 1 + usize::from(digest.is_none_or(|it| it == text_digest(&text)))).sum::<usize>()
    };
    let starts = [dunce::canonicalize(".").ok()?, dunce::canonicalize(saved).ok()?.parent()?.to_owned()];
    let is_searched = |entry: &DirEntry| {
        entry.depth() == 0
            || (entry.file_type().is_dir() && !layout::is_skipped_folder(&entry.file_name().to_string_lossy()))
    };
    let at_distance = |distance| {
        let walks = starts.iter().map(move |start| WalkDir::new(start).max_depth(distance).sort_by_file_name());
        let below = walks.flat_map(move |walk| walk.into_iter().filter_entry(is_searched).flatten());
        let above = starts.iter().filter_map(move |start| Some(start.ancestors().nth(distance)?.to_owned()));
        below.filter(move |entry| entry.depth() == distance).map(DirEntry::into_path).chain(above)
    };
    let mut best = (0, None);
    for distance in 0..=FARTHEST_ROOT {
        // A folder in which all have been edited gives way to a better one only if that is hardly further.
        let is_last = best.0 == sample.len();
        for folder in at_distance(distance) {
            match likeness(&folder) {
                score if score > sample.len() => return Some(folder),
                score if score > best.0 => best = (score, Some(folder)),
                _ => {}
            }
        }
        if is_last {
            break;
        }
    }
    let far_above = starts.iter().flat_map(|start| start.ancestors().skip(FARTHEST_ROOT + 1));
    best.1.or_else(|| far_above.map(Path::to_owned).find(|folder| likeness(folder) > sample.len()))
}

/// An older file that it does not list was left out on purpose.
fn added_files(root: &Path, saved: &Path, files: &BTreeMap<&str, Option<&str>>) -> Vec<String> {
    let modified = |path: &Path| fs::metadata(path).and_then(|about| about.modified()).ok();
    let tops = BTreeSet::from_iter(files.keys().map(|file| file.split_once('/').map_or("", |(top, _)| top)));
    let Ok(mut search) = Exclusions::new(&[]).map(Search::new) else { return Vec::new() };
    tops.iter().filter(|&&top| top.is_empty() || !tops.contains("")).for_each(|top| search.add_folder(&root.join(top)));
    let unlisted =
        search.files.iter().map(|file| (file, relative(file, root))).filter(|(_, it)| !files.contains_key(&**it));
    unlisted.filter(|(file, _)| modified(file) >= modified(saved)).map(|(_, path)| path).collect()
}
