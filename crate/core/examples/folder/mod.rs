//! The Python files of a folder.

use std::error::Error;
use std::path::Path;

use callscope_core::wire::SourceFile;
use callscope_core::{decode, layout};

pub fn read(folder: &Path) -> Result<Vec<SourceFile>, Box<dyn Error>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        let path = entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
        if entry.file_type().is_file() && layout::is_python_path(&path) {
            files.push(SourceFile { path, text: decode(&std::fs::read(entry.path())?).text.into() });
        }
    }
    Ok(files)
}
