//! The files of a zip, a wheel or a `.tar.gz`.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use callscope_core::layout;
use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use crate::sources::unreadable;

pub struct Entry<'a> {
    /// With forward slashes.
    pub path: String,
    /// As the archive states it.
    pub size: u64,
    archive: &'a Path,
    content: &'a mut dyn Read,
}

impl Entry<'_> {
    /// Its first bytes, if it may be a script.
    pub fn start(&mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if layout::may_be_script(&self.path) {
            self.read(&mut bytes, layout::SHEBANG_BYTES as u64)?;
        }
        Ok(bytes)
    }

    pub fn read(&mut self, bytes: &mut Vec<u8>, most: u64) -> Result<()> {
        let read = self.content.take(most).read_to_end(bytes);
        read.map(drop).with_context(|| format!("cannot read {} in {}", self.path, self.archive.display()))
    }
}

pub fn each_file(archive: &Path, mut visit: impl FnMut(Entry) -> Result<()>) -> Result<()> {
    let mut take = |name: &str, is_file: bool, size: u64, content: &mut dyn Read| {
        // Some Windows programs write backslashes.
        let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
        let path = parts.join("/");
        let leaves = parts.contains(&"..") || parts.first().is_some_and(|drive| drive.contains(':'));
        ensure!(!leaves, "{}: the path {path} leads out of the archive", archive.display());
        if is_file { visit(Entry { path, size, archive, content }) } else { Ok(()) }
    };
    let reader = BufReader::new(File::open(archive).with_context(|| unreadable(archive))?);
    if is_tar(archive) {
        let damaged = || format!("{} is damaged, or is not a .tar.gz file", archive.display());
        for entry in tar::Archive::new(MultiGzDecoder::new(reader)).entries().with_context(damaged)? {
            let mut entry = entry.with_context(damaged)?;
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            take(&name, entry.header().entry_type().is_file(), entry.size(), &mut entry)?;
        }
    } else {
        let mut zip =
            ZipArchive::new(reader).with_context(|| format!("{} is not a folder or a zip file", archive.display()))?;
        for index in 0..zip.len() {
            let mut entry = zip.by_index(index).with_context(|| unreadable(archive))?;
            let name = entry.name().to_owned();
            take(&name, entry.is_file(), entry.size(), &mut entry)?;
        }
    }
    Ok(())
}

pub fn is_archive(path: &Path) -> bool {
    (has_extension(path, "zip") || has_extension(path, "whl") || is_tar(path)) && path.is_file()
}

pub fn is_tar(path: &Path) -> bool {
    has_extension(path, "tgz") || (has_extension(path, "gz") && has_extension(&path.with_extension(""), "tar"))
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
