//! Whole folders and zip files in memory, and temporary copies of them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use callscope_core::layout;
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;

use crate::sources::{MAX_PROJECT_BYTES, relative, unreadable};

/// Paths with forward slashes, and contents.
pub struct Contents(pub Vec<(String, Vec<u8>)>);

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

    pub fn of_zip(file: &Path, is_wanted: fn(&str) -> bool) -> Result<Self> {
        let reader = BufReader::new(File::open(file).with_context(|| unreadable(file))?);
        let mut archive =
            ZipArchive::new(reader).with_context(|| format!("{} is not a folder or a zip file", file.display()))?;
        let (mut files, mut room) = (Vec::new(), MAX_PROJECT_BYTES);
        for index in 0..archive.len() {
            let entry = archive.by_index(index).with_context(|| unreadable(file))?;
            // Some Windows programs write backslashes.
            let parts: Vec<_> = entry.name().split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
            let path = parts.join("/");
            let leaves = parts.contains(&"..") || parts.first().is_some_and(|drive| drive.contains(':'));
            ensure!(!leaves, "{}: the path {path} leads out of the archive", file.display());
            if entry.is_file() && is_wanted(&path) {
                let mut bytes = Vec::new();
                let read = entry.take(room).read_to_end(&mut bytes);
                room -= read.with_context(|| format!("cannot read {path} in {}", file.display()))? as u64;
                ensure!(room > 0, "{} unpacks to more than {} MB", file.display(), MAX_PROJECT_BYTES >> 20);
                files.push((path, bytes));
            }
        }
        Ok(Self(files))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()))
    }
}

/// A temporary folder, so that what a program writes leaves the suite as it was.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Self> {
        Ok(Self(TempDir::new().context("cannot make a temporary folder")?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name).components().collect()
    }

    /// Returns the new folder.
    pub fn lay_out<'a>(&self, name: &str, files: impl Iterator<Item = (&'a str, &'a [u8])>) -> Result<PathBuf> {
        let folder = self.path(name);
        fs::create_dir_all(&folder)?;
        files.into_iter().try_for_each(|(path, bytes)| write_with_folders(&folder.join(path), bytes))?;
        Ok(folder)
    }

    /// Writes out what an analysis reads of a project's archive, and returns the project's folder.
    pub fn unpack(&self, archive: &Path) -> Result<PathBuf> {
        let is_wanted = |path: &str| {
            let name = path.rsplit('/').next().unwrap_or(path);
            let is_metadata = path.starts_with("__MACOSX/");
            !is_metadata && (layout::is_source_path(name) || [".gitignore", "pyvenv.cfg"].contains(&name))
        };
        let contents = Contents::of_zip(archive, is_wanted)?;
        let folder = self.lay_out("archive", contents.iter())?;
        // A zip of a folder has that folder around everything. In a wheel, such a folder is a namespace package.
        let tops = BTreeSet::from_iter(contents.iter().map(|(path, _)| path.split_once('/').map(|(top, _)| top)));
        Ok(match Vec::from_iter(tops)[..] {
            [Some(top)] if !has_extension(archive, "whl") => folder.join(top),
            _ => folder,
        })
    }
}

pub fn is_archive(path: &Path) -> bool {
    (has_extension(path, "zip") || has_extension(path, "whl")) && path.is_file()
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn write_with_folders(file: &Path, bytes: &[u8]) -> Result<()> {
    let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, bytes));
    written.with_context(|| format!("cannot write {}", file.display()))
}
