//! Finds and reads the Python files that the arguments name, and the roots that their module names start from.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use callscope_core::wire::{Diagnostic, SourceFile};
use callscope_core::{Sources, decode};

use rayon::prelude::*;

use crate::arguments::Input;
use crate::search::Search;

/// Standard input is the module `main`.
const STDIN_FILE: &str = "main.py";

/// The sources, and the folder that their paths start from.
pub fn read(input: &Input) -> Result<(PathBuf, Sources)> {
    let (stdin, named): (Vec<_>, Vec<_>) = input.paths.iter().partition(|path| path.as_os_str() == "-");
    let package = input.package.as_deref().map(package_folder).transpose()?;
    let paths = named
        .iter()
        .map(|path| locate(path, package.as_deref()).with_context(|| unreadable(path)))
        .collect::<Result<Vec<_>>>()?;
    let roots = named.iter().map(|path| root_of(path, input.package.as_deref())).collect::<Result<Vec<_>>>()?;
    let roots: BTreeSet<_> = roots.iter().map(PathBuf::as_path).collect();
    let base = common_folder(&roots)?;

    let prefixes = roots.iter().map(|&root| relative(root, base) + if root == base { "" } else { "/" });
    let mut sources = Sources { roots: prefixes.collect(), ..Sources::default() };
    let mut search = Search::default();
    for path in &paths {
        if path.is_dir() {
            search.add_folder(path);
        } else {
            search.files.insert(path.clone());
        }
    }
    for (path, cause) in search.unreadable {
        sources.problems.push(Diagnostic::for_file(&relative(&path, base), format!("cannot be read: {cause}")));
    }

    let mut contents: Vec<_> = search
        .files
        .par_iter()
        .map(|file| (relative(file, base), fs::read(file).map(|bytes| decode(&bytes))))
        .collect();
    if !stdin.is_empty() {
        let is_free = contents.iter().all(|(path, _)| path != STDIN_FILE);
        ensure!(is_free, "standard input is read as {STDIN_FILE}, and there is already a file of that name");
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).context("cannot read standard input")?;
        contents.push((STDIN_FILE.to_owned(), Ok(decode(&bytes))));
    }
    for (path, content) in contents {
        match content {
            Ok(decoded) => {
                sources.problems.extend(decoded.warning.map(|warning| Diagnostic::for_file(&path, warning)));
                sources.files.push(SourceFile { path, text: decoded.text.into() });
            }
            Err(error) => sources.problems.push(Diagnostic::for_file(&path, format!("cannot be read: {error}"))),
        }
    }

    if sources.files.is_empty() {
        let places = Vec::from_iter(named.iter().map(|path| path.display().to_string())).join(", ");
        match sources.problems.first() {
            Some(problem) => bail!("no Python file could be read in {places} ({}: {})", problem.file, problem.message),
            None => bail!(
                "no Python file in {places}; hidden folders, virtual environments and what a .gitignore lists are \
                 skipped unless you name them"
            ),
        }
    }
    Ok((base.to_owned(), sources))
}

/// The folder that one path's module names start from.
pub fn root_of(path: &Path, package: Option<&Path>) -> Result<PathBuf> {
    let root = package.map(package_folder).transpose()?;
    let found = locate(path, root.as_deref()).with_context(|| unreadable(path))?;
    let Some((root, as_typed)) = root.zip(package) else { return Ok(find_root(&found).to_owned()) };
    ensure!(found.starts_with(&root), "{} is not inside --package {}", path.display(), as_typed.display());
    Ok(root)
}

fn package_folder(folder: &Path) -> Result<PathBuf> {
    let found = dunce::canonicalize(folder).with_context(|| format!("cannot read --package {}", folder.display()))?;
    ensure!(found.is_dir(), "--package {} is not a folder", folder.display());
    Ok(found)
}

/// An absolute path. A link keeps its own name if that is the name it is imported by: as a file, or within the root.
fn locate(path: &Path, package: Option<&Path>) -> io::Result<PathBuf> {
    let is_folder = fs::metadata(path)?.is_dir();
    let absolute = std::path::absolute(path)?;
    if let (Some(parent), Some(name)) = (absolute.parent(), absolute.file_name()) {
        let by_name = dunce::canonicalize(parent)?.join(name);
        if !is_folder || package.is_some_and(|package| by_name.starts_with(package)) {
            return Ok(by_name);
        }
    }
    dunce::canonicalize(path)
}

/// The folder given, or the parent of the outermost package.
fn find_root(path: &Path) -> &Path {
    let mut folders = path.ancestors().skip(usize::from(!path.is_dir()));
    folders.find(|folder| !folder.join("__init__.py").is_file() || folder.parent().is_none()).unwrap_or(path)
}

fn common_folder<'a>(roots: &BTreeSet<&'a Path>) -> Result<&'a Path> {
    let Some(first) = roots.first() else { return Ok(Path::new("")) };
    let common = first.ancestors().find(|folder| roots.iter().all(|root| root.starts_with(folder)));
    common.context("the paths have no folder in common")
}

/// With forward slashes on every system.
pub fn relative(path: &Path, base: &Path) -> String {
    let parts = path.strip_prefix(base).unwrap_or(path).iter().map(|part| part.to_string_lossy());
    parts.collect::<Vec<_>>().join("/")
}

pub fn unreadable(path: &Path) -> String {
    format!("cannot read {}", path.display())
}
