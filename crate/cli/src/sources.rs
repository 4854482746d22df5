//! Finds and reads the Python files that the arguments name, and the roots that their module names start from.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use callscope_core::wire::{Decoded, Diagnostic, Severity, SourceFile, Surroundings};
use callscope_core::{MAX_FILE_BYTES, Sources, convert_notebook, decode, layout, not_text, oversized};

use rayon::prelude::*;

use crate::archives::is_archive;
use crate::arguments::Input;
use crate::exclusions::Exclusions;
use crate::folders::Scratch;
use crate::search::{Around, Search};
use crate::terminal;

/// For an archive, it is counted after unpacking.
pub const MAX_PROJECT_BYTES: u64 = 500 << 20;
/// Standard input is the module `main`.
const STDIN_FILE: &str = "main.py";

#[derive(Debug, thiserror::Error)]
#[error(
    "no Python file in {0}; hidden folders, virtual environments and what a .gitignore lists are skipped unless you \
     name them"
)]
pub struct NoPythonFile(pub String);

/// The sources, and the folder that their paths start from.
pub fn read(input: &Input, excluded: &[String]) -> Result<(PathBuf, Sources)> {
    let Some(archive) = input.paths.iter().find(|path| is_archive(path)) else {
        return read_paths(input, excluded, &Vec::from_iter(input.paths.iter().map(|path| path.display().to_string())));
    };
    let is_alone = input.paths.len() == 1 && input.package.is_none();
    ensure!(is_alone, "{} is read alone; unpack it to use it with other paths or --package", archive.display());
    let scratch = Scratch::new()?;
    let unpacked = Input { paths: vec![scratch.unpack(archive)?], package: None };
    Ok((archive.clone(), read_paths(&unpacked, excluded, &[archive.display().to_string()])?.1))
}

/// Messages call the input by its `names`.
fn read_paths(input: &Input, excluded: &[String], names: &[String]) -> Result<(PathBuf, Sources)> {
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
    let mut search = Search::new(Exclusions::new(excluded)?);
    for path in &paths {
        if path.is_dir() {
            search.add_folder(path);
        } else {
            search.files.insert(path.clone());
        }
    }
    for (path, cause) in &search.unreadable {
        sources.problems.push(Diagnostic::for_file(&relative(path, base), format!("cannot be read: {cause}")));
    }

    for pattern in search.exclusions.unmatched() {
        terminal::note(&format!("--exclude {pattern} matches nothing"));
    }

    let files = Vec::from_iter(&search.files);
    let sizes: Vec<_> = files.par_iter().map(|file| fs::metadata(file).map_or(0, |about| about.len())).collect();
    // A notebook's size is that of its code, which is known once it is read.
    let is_notebook = |file: &Path| layout::is_notebook_path(&file.to_string_lossy());
    let plain = files.iter().zip(&sizes).filter(|&(file, &size)| !is_notebook(file) && oversized(size).is_none());
    check_total(plain.map(|(_, size)| size).sum())?;
    let read = |(file, &size): (&&PathBuf, &u64)| source(relative(file, base), File::open(file), size);
    let mut contents: Vec<_> = files.par_iter().zip(&sizes).map(read).collect();
    if !stdin.is_empty() {
        let is_free = files.iter().all(|file| relative(file, base) != STDIN_FILE);
        ensure!(is_free, "standard input is read as {STDIN_FILE}, and there is already a file of that name");
        contents.push(source(STDIN_FILE.to_owned(), Ok(io::stdin()), 0));
    }
    for (file, problems) in contents {
        sources.files.extend(file);
        sources.problems.extend(problems);
    }
    check_total(
        sources
            .files
            .iter()
            .filter(|file| oversized(file.text.len() as u64).is_none())
            .map(|file| file.text.len() as u64)
            .sum(),
    )?;
    search.around.ignored.retain(|path| !search.files.contains(path));
    sources.surroundings = surroundings(search.around, &sources.problems, base);

    if sources.files.is_empty() {
        let places = names.join(", ");
        match sources.problems.first() {
            Some(problem) => bail!("no Python file could be read in {places} ({}: {})", problem.file, problem.message),
            None => bail!(NoPythonFile(places)),
        }
    }
    Ok((base.to_owned(), sources))
}

fn surroundings(around: Around, problems: &[Diagnostic], base: &Path) -> Surroundings {
    let paths = |paths: &BTreeSet<PathBuf>| paths.iter().map(|path| relative(path, base)).collect();
    let left_out = around.excluded.iter().map(PathBuf::as_path).chain(
        problems
            .iter()
            .filter(|problem| problem.severity == Severity::Warning)
            .map(|problem| Path::new(&*problem.file)),
    );
    Surroundings {
        manifests: paths(&around.manifests),
        ignored: paths(&around.ignored),
        compiled: around.compiled.into_iter().collect(),
        excluded: left_out.filter_map(|path| Some(path.file_stem()?.to_string_lossy().into_owned())).collect(),
        others: Vec::new(),
    }
}

fn check_total(bytes: u64) -> Result<()> {
    ensure!(
        bytes <= MAX_PROJECT_BYTES,
        "the files hold {} MB, and the limit is {} MB a project; leave some out with --exclude",
        bytes.div_ceil(1 << 20),
        MAX_PROJECT_BYTES >> 20
    );
    Ok(())
}

/// A file's code, if it can be read, and what is to be said about it.
pub fn source(path: String, opened: io::Result<impl Read>, size: u64) -> (Option<SourceFile>, Vec<Diagnostic>) {
    let limit = if layout::is_notebook_path(&path) { MAX_PROJECT_BYTES } else { MAX_FILE_BYTES };
    match text_of(opened, size, limit) {
        Ok(decoded) => {
            let mut problems = Vec::from_iter(decoded.warning.map(|warning| Diagnostic::for_file(&path, warning)));
            let mut file = SourceFile { path, text: decoded.text.into() };
            (convert_notebook(&mut file, &mut problems).then_some(file), problems)
        }
        Err(message) => (None, vec![Diagnostic::for_file(&path, message)]),
    }
}

/// A pipe has no size to go by, so it is read only as far as it takes to see that it is too long.
fn text_of(opened: io::Result<impl Read>, size: u64, limit: u64) -> Result<Decoded, String> {
    let check = |size: u64| oversized(size).filter(|_| size > limit).map_or(Ok(()), Err);
    check(size)?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    let read = opened.and_then(|reader| reader.take(limit + 1).read_to_end(&mut bytes));
    check(read.map_err(|error| format!("cannot be read: {error}"))? as u64)?;
    let decoded = decode(&bytes);
    not_text(&decoded.text).map_or(Ok(decoded), Err)
}

/// Where the files that were read lie.
pub fn places(base: &Path, sources: &Sources) -> BTreeSet<PathBuf> {
    sources.files.iter().map(|file| base.join(&file.path)).collect()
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
