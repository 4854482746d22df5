//! Finds the Python files in a folder.
//!
//! A folder's own listing says whether it is an environment or has a `.gitignore`. A general walker asks the system
//! for each of these, which on a project with many small folders takes longer than reading the files.

use std::collections::BTreeSet;
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

use callscope_core::layout;
use ignore::gitignore::Gitignore;

use crate::exclusions::Exclusions;

const ENVIRONMENT_MARKS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];
const IGNORE_FILE: &str = ".gitignore";

pub struct Search {
    pub files: BTreeSet<PathBuf>,
    /// Each with its cause.
    pub unreadable: Vec<(PathBuf, String)>,
    pub exclusions: Exclusions,
    root: PathBuf,
    /// Of the folders being searched, outermost first.
    ignores: Vec<Gitignore>,
}

impl Search {
    pub fn new(exclusions: Exclusions) -> Self {
        Self { files: BTreeSet::new(), unreadable: Vec::new(), exclusions, root: PathBuf::new(), ignores: Vec::new() }
    }

    /// Only `.gitignore` files within the folder count, so that it gives the same graph wherever it lies.
    pub fn add_folder(&mut self, folder: &Path) {
        self.root = folder.to_owned();
        self.folder(folder, 0);
    }

    fn folder(&mut self, folder: &Path, depth: usize) {
        let entries = match fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
            Ok(entries) => Vec::from_iter(entries.into_iter().map(|entry| (entry.file_name(), entry))),
            Err(error) => return self.unreadable.push((folder.to_owned(), error.kind().to_string())),
        };
        let has = |wanted: &str| entries.iter().any(|(name, _)| name == wanted);
        if depth > 0 && ENVIRONMENT_MARKS.into_iter().any(has) {
            return;
        }
        let outer = self.ignores.len();
        // A line that is no pattern is left out, as Git does.
        if has(IGNORE_FILE) {
            self.ignores.push(Gitignore::new(folder.join(IGNORE_FILE)).0);
        }
        entries.iter().for_each(|(name, entry)| self.entry(entry, &name.to_string_lossy(), depth + 1));
        self.ignores.truncate(outer);
    }

    /// Nothing is lost by a link that loops, or by a broken one that is not named like a Python file.
    fn entry(&mut self, entry: &DirEntry, name: &str, depth: usize) {
        let (path, own_kind) = (entry.path(), entry.file_type());
        let is_link = own_kind.as_ref().is_ok_and(|kind| kind.is_symlink());
        let kind = if is_link { fs::metadata(&path).map(|target| target.file_type()) } else { own_kind };
        let is_folder = kind.as_ref().is_ok_and(|kind| kind.is_dir());
        let is_wanted = if is_folder { !layout::is_skipped_folder(name) } else { layout::is_source_path(name) };
        if !is_wanted || self.exclusions.excludes(&self.root, &path, is_folder) || self.is_ignored(&path, is_folder) {
            return;
        }
        match kind {
            Ok(kind) if kind.is_file() => _ = self.files.insert(path),
            Ok(kind) if kind.is_dir() && !(is_link && leads_back(&path, depth)) => self.folder(&path, depth),
            Ok(_) => {}
            Err(_) if is_link => self.unreadable.push((path, "it is a broken link".to_owned())),
            Err(error) => self.unreadable.push((path, error.kind().to_string())),
        }
    }

    /// The innermost `.gitignore` that has an opinion decides.
    fn is_ignored(&self, path: &Path, is_folder: bool) -> bool {
        let mut opinions = self.ignores.iter().rev().map(|rules| rules.matched(path, is_folder));
        opinions.find(|opinion| !opinion.is_none()).is_some_and(|opinion| opinion.is_ignore())
    }
}

/// Whether a link leads to one of the `depth` folders through which it was found.
fn leads_back(link: &Path, depth: usize) -> bool {
    let target = fs::canonicalize(link).ok();
    link.ancestors().skip(1).take(depth).any(|folder| fs::canonicalize(folder).ok() == target)
}
