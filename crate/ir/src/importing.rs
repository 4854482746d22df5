//! What a module's text says about imports: what it asks for, and where it tells Python to look.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Source;

/// It has no positions, so only an edit of what it lists changes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Importing {
    /// In source order. A library's are not listed.
    pub imports: Vec<Import>,
    /// The first names of the imports that it expects to fail: those that it only makes under `except ImportError`.
    pub optional: Vec<String>,
    /// What it puts at the front of `sys.path`, the last first.
    pub prepended: Vec<Folder>,
    pub appended: Vec<Folder>,
    /// What it adds to its own `__path__`.
    pub portions: Vec<Folder>,
    /// It takes in each folder of its name, as `pkgutil.extend_path` does.
    pub extends_path: bool,
    /// It has a shebang, or tests for `__main__`.
    pub is_script: bool,
}

/// `import module`, or `from module import name`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Import {
    /// With its leading dots.
    pub module: String,
    pub name: Option<String>,
}

/// Where a module that imports on first use may find each of its names.
pub type LazyNames = FxHashMap<String, Vec<Import>>;

/// A path with forward slashes, and none at its end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Folder {
    /// It was made from `__file__`, and starts where the file's own path does.
    Exact(String),
    /// It starts in a folder that the text does not tell, such as the working folder.
    Below(String),
}

impl Source {
    /// Whether it only declares a module whose code is compiled.
    pub fn is_stub(&self) -> bool {
        self.path.starts_with("<lib>/") && self.path.ends_with(".pyi")
    }

    /// The name that an import with leading dots stands for. Dots that climb to the root leave the empty name.
    pub fn absolute_name(&self, written: &str) -> String {
        absolute_name(&self.module, self.is_package, written)
    }
}

pub fn absolute_name(importer: &str, is_package: bool, written: &str) -> String {
    let module = written.trim_start_matches('.');
    let level = written.len() - module.len();
    let mut parts: Vec<&str> = Vec::new();
    if level > 0 {
        parts.extend(importer.split('.'));
        let is_package = is_package && importer != "__init__";
        parts.truncate(parts.len().saturating_sub(level - usize::from(is_package)));
    }
    parts.extend(Some(module).filter(|module| !module.is_empty()));
    parts.join(".")
}
