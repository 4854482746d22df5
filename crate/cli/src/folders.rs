//! Whole folders and archives in memory, and temporary copies of them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use callscope_core::layout;
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use crate::archives::{each_file, has_extension};
use crate::sources::{MAX_PROJECT_BYTES, relative, unreadable};
use crate::temporary::{self, Temporary};

/// Paths with forward slashes, and contents.
pub struct Contents(pub Vec<(String, Vec<u8>)>);

/// How much of an archive's file is needed.
enum Kept {
    Whole,
    Name,
}

impl Contents {
    pub fn of_folder(folder: &Path, is_wanted: fn(&str) -> bool) -> Result<Self> {
        let is_searched =
            |entry: &DirEntry| entry.depth() == 0 || !layout::is_skipped_folder(&entry.file_name().to_string_lossy());
        let mut files = Vec::new();
        for entry in WalkDir::new(folder).into_iter().filter_entry(is_searched) {
            let file = entry?.into_path();
            let path = relative(&file, folder);
            if is_wanted(&path) && file.is_file() {
                files.push((path, fs::read(&file).with_context(|| unreadable(&file))?));
            }
        }
        Ok(Self(files))
    }

    /// A zip, a wheel or a `.tar.gz`.
    pub fn of_archive(file: &Path, is_wanted: fn(&str) -> bool) -> Result<Self> {
        Self::of_archive_by(file, |path, _| is_wanted(path).then_some(Kept::Whole))
    }

    /// `choose` is given each file's path, and its first bytes if it may be a script.
    fn of_archive_by(file: &Path, choose: impl Fn(&str, &[u8]) -> Option<Kept>) -> Result<Self> {
        // The stated sizes are added up first, so that an archive past the limit is never unpacked.
        let mut total: u64 = 0;
        each_file(file, |mut entry| {
            let start = entry.start()?;
            if let Some(Kept::Whole) = choose(&entry.path, &start) {
                total = total.saturating_add(entry.size);
            }
            ensure!(
                total < MAX_PROJECT_BYTES,
                "{} unpacks to more than {} MB",
                file.display(),
                MAX_PROJECT_BYTES >> 20
            );
            Ok(())
        })?;
        let mut files = Vec::new();
        each_file(file, |mut entry| {
            let mut bytes = entry.start()?;
            match choose(&entry.path, &bytes) {
                Some(Kept::Whole) => entry.read(&mut bytes, entry.size + 1)?,
                Some(Kept::Name) => {}
                None => return Ok(()),
            }
            ensure!(bytes.len() as u64 <= entry.size, "{} misstates the size of {}", file.display(), entry.path);
            files.push((entry.path, bytes));
            Ok(())
        })?;
        Ok(Self(files))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()))
    }
}

/// A temporary folder, so that what a program writes leaves the suite as it was.
pub struct Scratch(Temporary<TempDir>);

impl Scratch {
    pub fn new() -> Result<Self> {
        Ok(Self(Temporary::new(TempDir::new).context("cannot make a temporary folder")?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name).components().collect()
    }

    /// Returns the new folder.
    pub fn lay_out<'a>(&self, name: &str, files: impl Iterator<Item = (&'a str, &'a [u8])>) -> Result<PathBuf> {
        let folder = self.path(name);
        let held = temporary::hold();
        fs::create_dir_all(&folder)?;
        drop(held);
        files.into_iter().try_for_each(|(path, bytes)| write_with_folders(&folder.join(path), bytes))?;
        Ok(folder)
    }

    /// Writes out what an analysis reads of a project's archive, and returns the project's folder.
    pub fn unpack(&self, archive: &Path) -> Result<PathBuf> {
        let choose = |path: &str, start: &[u8]| {
            let name = path.rsplit('/').next().unwrap_or(path);
            let is_read = layout::is_source_path(name) || layout::is_python_shebang(start) || name == ".gitignore";
            let is_sign =
                layout::is_manifest_path(name) || layout::compiled_module(name).is_some() || name == "pyvenv.cfg";
            let kept = is_read.then_some(Kept::Whole).or(is_sign.then_some(Kept::Name));
            kept.filter(|_| !path.starts_with("__MACOSX/"))
        };
        let contents = Contents::of_archive_by(archive, choose)?;
        let folder = self.lay_out("archive", contents.iter())?;
        // A zip of a folder has that folder around everything. In a wheel, such a folder is a namespace package.
        let sources = contents.iter().filter(|(path, _)| layout::compiled_module(path).is_none());
        let tops = BTreeSet::from_iter(sources.map(|(path, _)| path.split_once('/').map(|(top, _)| top)));
        Ok(match Vec::from_iter(tops)[..] {
            [Some(top)] if !has_extension(archive, "whl") => folder.join(top),
            _ => folder,
        })
    }
}

pub fn write_with_folders(file: &Path, bytes: &[u8]) -> Result<()> {
    // A folder that Ctrl-C has removed must not come back.
    let _held = temporary::hold();
    let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, bytes));
    written.with_context(|| format!("cannot write {}", file.display()))
}
