//! Whole folders and archives in memory, and temporary copies of them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use callscope_core::layout;
use flate2::read::MultiGzDecoder;
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;

use crate::sources::{MAX_PROJECT_BYTES, relative, unreadable};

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
        let (mut files, mut room) = (Vec::new(), MAX_PROJECT_BYTES);
        let mut take = |name: &str, is_file: bool, entry: &mut dyn Read| {
            // Some Windows programs write backslashes.
            let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
            let path = parts.join("/");
            let leaves = parts.contains(&"..") || parts.first().is_some_and(|drive| drive.contains(':'));
            ensure!(!leaves, "{}: the path {path} leads out of the archive", file.display());
            let mut bytes = Vec::new();
            let mut read = |bytes: &mut _, limit| {
                let read = entry.take(limit).read_to_end(bytes);
                read.with_context(|| format!("cannot read {path} in {}", file.display()))
            };
            if is_file && layout::may_be_script(&path) {
                read(&mut bytes, layout::SHEBANG_BYTES as u64)?;
            }
            match choose(&path, &bytes).filter(|_| is_file) {
                Some(Kept::Whole) => _ = read(&mut bytes, room)?,
                Some(Kept::Name) => {}
                None => return Ok(()),
            }
            room = room.saturating_sub(bytes.len() as u64);
            ensure!(room > 0, "{} unpacks to more than {} MB", file.display(), MAX_PROJECT_BYTES >> 20);
            files.push((path, bytes));
            Ok(())
        };
        let reader = BufReader::new(File::open(file).with_context(|| unreadable(file))?);
        if is_tar(file) {
            let damaged = || format!("{} is damaged, or is not a .tar.gz file", file.display());
            for entry in tar::Archive::new(MultiGzDecoder::new(reader)).entries().with_context(damaged)? {
                let mut entry = entry.with_context(damaged)?;
                let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
                take(&name, entry.header().entry_type().is_file(), &mut entry)?;
            }
        } else {
            let mut archive =
                ZipArchive::new(reader).with_context(|| format!("{} is not a folder or a zip file", file.display()))?;
            for index in 0..archive.len() {
                let mut entry = archive.by_index(index).with_context(|| unreadable(file))?;
                let name = entry.name().to_owned();
                take(&name, entry.is_file(), &mut entry)?;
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

pub fn is_archive(path: &Path) -> bool {
    (has_extension(path, "zip") || has_extension(path, "whl") || is_tar(path)) && path.is_file()
}

pub fn is_tar(path: &Path) -> bool {
    has_extension(path, "tgz") || (has_extension(path, "gz") && has_extension(&path.with_extension(""), "tar"))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn write_with_folders(file: &Path, bytes: &[u8]) -> Result<()> {
    let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, bytes));
    written.with_context(|| format!("cannot write {}", file.display()))
}
