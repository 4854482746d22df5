//! The distributions that are installed, and the fixed releases that a user has downloaded.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use callscope_core::{LibraryFolders, Release, decode, layout};
use pep440_rs::Version;

use crate::archives::is_archive;
use crate::folders::Contents;
use crate::libraries::files_of_archive;
use crate::sources::{root_of, unreadable};

/// As PEP 503 compares names.
pub fn normalised(name: &str) -> String {
    Vec::from_iter(name.trim().split(['-', '_', '.']).filter(|part| !part.is_empty())).join("-").to_lowercase()
}

/// The name and the version in `Jinja2-3.1.4.dist-info`, `jinja2-3.1.5-py3-none-any.whl` or `python-jose-3.4.tar.gz`.
fn name_and_version(file: &str) -> Option<(String, &str)> {
    let ends = [".dist-info", ".egg-info", ".whl", ".tar.gz", ".tgz", ".zip"];
    let stem = ends.iter().find_map(|end| file.trim_end_matches('/').strip_suffix(end)).unwrap_or(file);
    let mut starts = stem
        .match_indices('-')
        .map(|(dash, _)| (&stem[..dash], stem[dash + 1..].split('-').next().unwrap_or_default()));
    starts.find(|(_, version)| version.parse::<Version>().is_ok()).map(|(name, version)| (normalised(name), version))
}

pub struct Installed {
    pub version: String,
    folder: usize,
    metadata: String,
}

/// By normalised name. The first folder that has one counts.
pub fn installed(folders: &dyn LibraryFolders) -> BTreeMap<String, Installed> {
    let mut found = BTreeMap::new();
    for folder in 0..folders.count() {
        for metadata in
            folders.list(folder, "").into_iter().filter(|name| name.trim_end_matches('/').ends_with("-info"))
        {
            if let Some((name, version)) = name_and_version(&metadata) {
                found.entry(name).or_insert(Installed {
                    version: version.to_owned(),
                    folder,
                    metadata: metadata.clone(),
                });
            }
        }
    }
    found
}

/// Its outermost modules: by its `RECORD`, else by its `top_level.txt`, else by its name.
pub fn modules(folders: &dyn LibraryFolders, name: &str, installed: Option<&Installed>) -> Vec<String> {
    let read =
        |file| installed.and_then(|it| folders.read(it.folder, &format!("{}{file}", it.metadata))).unwrap_or_default();
    let record = read("RECORD");
    let rows =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(&record[..]).into_records().flatten();
    let module = |path: &str| {
        let stem =
            path.split('.').next().filter(|_| path.ends_with(".py") || layout::compiled_module(path).is_some())?;
        Some(stem.trim_end_matches("/__init__").replace('/', "."))
            .filter(|name| !name.is_empty() && !name.contains('-'))
    };
    let all = BTreeSet::from_iter(rows.filter_map(|row| module(row.get(0)?)));
    let is_outermost = |name: &&String| !name.match_indices('.').any(|(dot, _)| all.contains(&name[..dot]));
    let listed = decode(&read("top_level.txt")).text;
    let by_name = || {
        let files = (0..folders.count()).flat_map(|folder| folders.list(folder, ""));
        let names = files.map(|file| file.trim_end_matches('/').trim_end_matches(".py").to_owned());
        names.filter(|module| normalised(module) == name).take(1).collect()
    };
    let found =
        [all.iter().filter(is_outermost).cloned().collect(), listed.split_whitespace().map(str::to_owned).collect()];
    found.into_iter().find(|modules: &Vec<String>| !modules.is_empty()).unwrap_or_else(by_name)
}

/// The wheels and sdists among these files, and in these folders.
pub fn archives(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        match fs::metadata(path).with_context(|| unreadable(path))?.is_dir() {
            true => found.extend(fs::read_dir(path)?.flatten().map(|entry| entry.path()).filter(|it| is_archive(it))),
            false => found.push(path.clone()),
        }
    }
    found.sort();
    Ok(found)
}

/// The earliest that has the fix, and the latest after the installed one that lacks it. The nearer they are, the less
/// else differs.
pub fn releases_around<'a>(
    archives: &'a [PathBuf],
    name: &str,
    installed: &Version,
    fixed: &Version,
) -> Option<(&'a Path, Option<&'a Path>)> {
    let releases = archives.iter().filter_map(|archive| {
        let (own, version) = name_and_version(archive.file_name()?.to_str()?)?;
        Some((version.parse::<Version>().ok().filter(|version| own == name && version > installed)?, archive.as_path()))
    });
    let (with, without): (Vec<_>, Vec<_>) = releases.partition(|(version, _)| version >= fixed);
    Some((with.into_iter().min()?.1, without.into_iter().max().map(|(_, archive)| archive)))
}

/// A wheel, an sdist, a package, or a folder that has one, perhaps in `src`.
pub fn read_release(path: &Path) -> Result<Release> {
    if !fs::metadata(path).with_context(|| unreadable(path))?.is_dir() {
        return files_of_archive(path);
    }
    let (root, folder) = (root_of(path, None)?, dunce::canonicalize(path)?);
    let prefix = if root == folder { String::new() } else { crate::sources::relative(&folder, &root) + "/" };
    let files = Contents::of_folder(path, |path| path.ends_with(".py") || layout::compiled_module(path).is_some())?.0;
    Ok(files
        .into_iter()
        .map(|(path, bytes)| (prefix.clone() + path.strip_prefix("src/").unwrap_or(&path), bytes))
        .collect())
}
