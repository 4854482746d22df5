//! The folders and wheels that `--lib` names.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use callscope_core::LibraryFolders;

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
    OnDisk(PathBuf),
    Wheel(BTreeMap<String, Vec<u8>>),
}

struct Folders(Vec<Folder>);

impl LibraryFolders for Folders {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn read(&self, folder: usize, path: &str) -> Option<Vec<u8>> {
        match &self.0[folder] {
            Folder::OnDisk(folder) => {
                Some(folder.join(path)).filter(|file| file.is_file()).and_then(|file| fs::read(file).ok())
            }
            Folder::Wheel(files) => files.get(path).cloned(),
        }
    }
}

pub fn open(paths: &[PathBuf], python: Option<&Path>) -> Result<Option<Box<dyn LibraryFolders>>> {
    let mut folders = Vec::new();
    for path in paths {
        if path.as_os_str() == AUTO {
            folders.extend(folders_of_python(python)?.into_iter().map(Folder::OnDisk));
        } else if fs::metadata(path).with_context(|| format!("cannot read --lib {}", path.display()))?.is_dir() {
            // A package's modules are imported from the folder above it.
            folders.push(Folder::OnDisk(crate::sources::root_of(path, None)?));
        } else {
            folders.push(Folder::Wheel(Contents::of_zip(path, |path| path.ends_with(".py"))?.0.into_iter().collect()));
        }
    }
    Ok((!folders.is_empty()).then(|| Box::new(Folders(folders)) as _))
}

fn folders_of_python(given: Option<&Path>) -> Result<Vec<PathBuf>> {
    let (python, _) = find_python(given, "--lib auto")?;
    let output = Command::new(&python).args(["-I", "-c", PRINT_FOLDERS]).output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{} did not list its libraries: {}", python.display(), complaint.trim());
    Ok(String::from_utf8_lossy(&output.stdout).lines().map(PathBuf::from).filter(|folder| folder.is_dir()).collect())
}
