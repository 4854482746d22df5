//! Finds the Python files in a folder, and what lies around them.
//!
//! A folder's own listing says whether it is an environment or has a `.gitignore`. A general walker asks the system
//! for each of these, which on a project with many small folders takes longer than reading the files.

use std::collections::BTreeSet;
use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use callscope_core::layout;
use ignore::gitignore::Gitignore;

use crate::exclusions::Exclusions;

const ENVIRONMENT_MARKS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];
const IGNORE_FILE: &str = ".gitignore";
/// An ignored folder is mostly data or a build. It is listed only this far below its last Python file.
const BARREN_LEVELS: usize = 2;

#[derive(Default)]
pub struct Around {
    pub manifests: BTreeSet<PathBuf>,
    pub ignored: BTreeSet<PathBuf>,
    pub compiled: BTreeSet<String>,
    pub excluded: BTreeSet<PathBuf>,
}

pub struct Search {
    /// Chooses other files than those of Python, by their paths from the root.
    pub wants: Option<fn(&str) -> bool>,
    pub around: Around,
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
        Self {
            wants: None,
            around: Around::default(),
            files: BTreeSet::new(),
            unreadable: Vec::new(),
            exclusions,
            root: PathBuf::new(),
            ignores: Vec::new(),
        }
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
        let is_file = kind.as_ref().is_ok_and(|kind| kind.is_file());
        let is_source = || layout::is_source_path(name) || (is_file && layout::may_be_script(name) && is_script(&path));
        let is_wanted = if is_folder {
            !layout::is_skipped_folder(name)
        } else {
            self.wants.map_or_else(is_source, |wants| wants(&crate::sources::relative(&path, &self.root)))
        };
        if !is_wanted {
            self.around.compiled.extend(layout::compiled_module(name).map(str::to_owned));
            return self.around.manifests.extend(layout::is_manifest_path(name).then_some(path));
        }
        if self.exclusions.excludes(&self.root, &path, is_folder) {
            return self.around.excluded.extend([path]);
        }
        if self.is_ignored(&path, is_folder) {
            return self.list_ignored(path, is_folder && !is_link, BARREN_LEVELS);
        }
        match kind {
            Ok(kind) if kind.is_file() => _ = self.files.insert(path),
            Ok(kind) if kind.is_dir() && !(is_link && leads_back(&path, depth)) => self.folder(&path, depth),
            Ok(_) => {}
            Err(_) if is_link => self.unreadable.push((path, "it is a broken link".to_owned())),
            Err(error) => self.unreadable.push((path, error.kind().to_string())),
        }
    }

    /// Notes what an import could have meant.
    fn list_ignored(&mut self, path: PathBuf, is_folder: bool, levels: usize) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if !is_folder {
            return self.around.ignored.extend(layout::is_python_path(&name).then(|| path.clone()));
        }
        if levels == 0 || layout::is_skipped_folder(&name) {
            return;
        }
        let entries = Vec::from_iter(fs::read_dir(&path).into_iter().flatten().flatten());
        let has =
            |is_wanted: fn(&str) -> bool| entries.iter().any(|entry| is_wanted(&entry.file_name().to_string_lossy()));
        if !has(|name| ENVIRONMENT_MARKS.contains(&name)) {
            let levels = if has(layout::is_python_path) { BARREN_LEVELS } else { levels - 1 };
            for entry in &entries {
                self.list_ignored(entry.path(), entry.file_type().is_ok_and(|kind| kind.is_dir()), levels);
            }
        }
    }

    /// The innermost `.gitignore` that has an opinion decides.
    fn is_ignored(&self, path: &Path, is_folder: bool) -> bool {
        let mut opinions = self.ignores.iter().rev().map(|rules| rules.matched(path, is_folder));
        opinions.find(|opinion| !opinion.is_none()).is_some_and(|opinion| opinion.is_ignore())
    }
}

fn is_script(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(layout::SHEBANG_BYTES as u64).read_to_end(&mut start));
    read.is_ok() && layout::is_python_shebang(&start)
}

/// Whether a link leads to one of the `depth` folders through which it was found.
fn leads_back(link: &Path, depth: usize) -> bool {
    let target = fs::canonicalize(link).ok();
    link.ancestors().skip(1).take(depth).any(|folder| fs::canonicalize(folder).ok() == target)
}
