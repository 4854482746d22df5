//! The libraries of one case: the suite's folders that it names, then the host's.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::LibraryFolders;
use crate::suite::INSTALLED;
use crate::wire::{Case, Suite};

pub(super) fn asks_for_installed(case: &Case) -> bool {
    case.libraries.iter().any(|name| name == INSTALLED)
}

pub(super) struct CaseLibraries {
    of_suite: BTreeMap<String, Vec<u8>>,
    installed: Option<Arc<dyn LibraryFolders>>,
}

impl CaseLibraries {
    pub fn open(
        suite: &Suite,
        case: &Case,
        installed: Option<Arc<dyn LibraryFolders>>,
    ) -> Option<Box<dyn LibraryFolders>> {
        // In reverse, so that the first folder with a module wins.
        let files = case.libraries.iter().rev().filter_map(|name| suite.libraries.get(name)).flatten();
        let of_suite = files.map(|file| (file.path.clone(), file.text.as_bytes().to_vec())).collect();
        let libraries = Self { of_suite, installed: installed.filter(|_| asks_for_installed(case)) };
        (!case.libraries.is_empty()).then(|| Box::new(libraries) as _)
    }

    fn folder(&self, index: usize) -> (&dyn LibraryFolders, usize) {
        match (&self.installed, index.checked_sub(1)) {
            (Some(installed), Some(index)) => (&**installed, index),
            _ => (&self.of_suite, 0),
        }
    }
}

impl LibraryFolders for CaseLibraries {
    fn count(&self) -> usize {
        1 + self.installed.as_ref().map_or(0, |installed| installed.count())
    }

    fn read(&self, folder: usize, path: &str) -> Option<Vec<u8>> {
        let (folders, index) = self.folder(folder);
        folders.read(index, path)
    }

    fn list(&self, folder: usize, directory: &str) -> Vec<String> {
        let (folders, index) = self.folder(folder);
        folders.list(index, directory)
    }
}
