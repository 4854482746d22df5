//! The folders and archives that `--lib` names.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use callscope_core::{LibraryFolders, layout, may_name_code};

use crate::archives::is_tar;
use crate::arguments::Environment;
use crate::editables::{self, Mapping};
use crate::folders::Contents;
use crate::tracer::find_python;

/// Stands for the standard library and the site-packages of a Python.
pub const AUTO: &str = "auto";

/// With `-I`, neither the working folder nor the environment can put other code in place of these modules.
const PRINT_FOLDERS: &str = "\
import os, site, sys
user = [site.getusersitepackages()] if sys.prefix == sys.base_prefix else []
for folder in sys.path + user: sys.stdout.buffer.write(os.fsencode(folder) + b'\\n')";

enum Folder {
    Named(PathBuf),
    /// One that a Python or a `.pth` file has led to.
    Installed(PathBuf),
    Mapped(Mapping),
    Archive(BTreeMap<String, Vec<u8>>),
}

struct Folders {
    all: Vec<Folder>,
    /// The files of the application. An editable install may lead to them, but they are no library.
    own: BTreeSet<PathBuf>,
}

impl LibraryFolders for Folders {
    fn count(&self) -> usize {
        self.all.len()
    }

    fn read(&self, folder: usize, path: &str) -> Option<Vec<u8>> {
        let read = |file: PathBuf| file.is_file().then(|| fs::read(file).ok())?;
        let is_foreign =
            |file: &PathBuf| file.is_file() && dunce::canonicalize(file).is_ok_and(|file| !self.own.contains(&file));
        match &self.all[folder] {
            Folder::Named(folder) => read(folder.join(path)),
            Folder::Installed(folder) => read(Some(folder.join(path)).filter(is_foreign)?),
            Folder::Mapped(mapping) => read(editables::locate(mapping, path).filter(is_foreign)?),
            Folder::Archive(files) => files.get(path).cloned(),
        }
    }

    fn list(&self, folder: usize, directory: &str) -> Vec<String> {
        let name = |path: PathBuf| Some(path.file_name()?.to_str()?.to_owned() + if path.is_dir() { "/" } else { "" });
        let entries = |directory: PathBuf| {
            Vec::from_iter(fs::read_dir(directory).into_iter().flatten().filter_map(|entry| name(entry.ok()?.path())))
        };
        match &self.all[folder] {
            Folder::Named(folder) | Folder::Installed(folder) => entries(folder.join(directory)),
            Folder::Mapped(mapping) => {
                let inside = editables::locate(mapping, directory).map(entries).unwrap_or_default();
                [inside, editables::mapped_in(mapping, directory)].concat()
            }
            Folder::Archive(files) => files.list(0, directory),
        }
    }
}

pub fn open(environment: &Environment, own: BTreeSet<PathBuf>) -> Result<Option<Box<dyn LibraryFolders>>> {
    let mut all = Vec::new();
    for path in &environment.libraries {
        if path.as_os_str() == AUTO {
            // The Python has listed the folders of its `.pth` files itself.
            let folders = folders_of_python(environment.python.as_deref())?;
            let mapping = Vec::from_iter(folders.iter().map(|folder| Folder::Mapped(editables::in_folder(folder).1)));
            all.extend(folders.into_iter().map(Folder::Installed).chain(mapping));
        } else if fs::metadata(path).with_context(|| format!("cannot read --lib {}", path.display()))?.is_dir() {
            // A package's modules are imported from the folder above it.
            let folder = crate::sources::root_of(path, None)?;
            let (added, mapping) = editables::in_folder(&folder);
            all.push(Folder::Named(folder));
            all.extend(added.into_iter().map(Folder::Installed).chain([Folder::Mapped(mapping)]));
        } else {
            all.push(Folder::Archive(files_of_archive(path)?));
        }
    }
    Ok((!all.is_empty()).then(|| Box::new(Folders { all, own }) as _))
}

/// By the paths that they would be installed under. An sdist has a folder around everything, and may have a `src/`.
pub fn files_of_archive(archive: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let contents = Contents::of_archive(archive, |path| {
        [".py", ".pyi", ".so", ".pyd", "-info/RECORD"].iter().any(|extension| path.ends_with(extension))
            || may_name_code(path)
    })?;
    let installed = |path: &str| match path.split_once('/').filter(|_| is_tar(archive)) {
        Some((_, inner)) => inner.strip_prefix("src/").unwrap_or(inner).to_owned(),
        None => layout::installed_path(path).to_owned(),
    };
    Ok(contents.0.into_iter().map(|(path, bytes)| (installed(&path), bytes)).collect())
}

fn folders_of_python(given: Option<&Path>) -> Result<Vec<PathBuf>> {
    let (python, _) = find_python(given, "--lib auto")?;
    let output = Command::new(&python).args(["-I", "-c", PRINT_FOLDERS]).output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{} did not list its libraries: {}", python.display(), complaint.trim());
    Ok(String::from_utf8_lossy(&output.stdout).lines().map(PathBuf::from).filter(|folder| folder.is_dir()).collect())
}
