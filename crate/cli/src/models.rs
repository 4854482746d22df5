//! The folders that `--models` names.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use callscope_core::wire::SourceFile;
use callscope_core::{Project, decode};

use crate::folders::Contents;

/// An empty project that knows these models.
pub fn project_with(folders: &[PathBuf]) -> Result<Project> {
    let mut models = Vec::new();
    for folder in folders {
        ensure!(folder.is_dir(), "--models {} is not a folder", folder.display());
        let Contents(files) = Contents::of_folder(folder, |path| path.ends_with(".py"))?;
        ensure!(!files.is_empty(), "--models {} has no .py file", folder.display());
        models.extend(files.into_iter().map(|(path, bytes)| SourceFile { path, text: decode(&bytes).text.into() }));
    }
    Ok(Project::with_models(&models)?)
}
