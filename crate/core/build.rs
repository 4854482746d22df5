//! Lists the files of `benchmark-suite/`, for `suite.rs` to embed.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    let suite = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../../benchmark-suite");
    println!("cargo::rerun-if-changed={}", suite.display());
    let mut list = String::new();
    for entry in WalkDir::new(&suite).sort_by_file_name() {
        let file = entry?.into_path();
        if file.extension().is_some_and(|extension| ["py", "json", "md"].iter().any(|kept| extension == *kept)) {
            let path = file.strip_prefix(&suite)?.to_string_lossy().replace('\\', "/");
            writeln!(list, "({path:?}, include_bytes!({file:?})),")?;
        }
    }
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("suite_files.rs"), format!("&[{list}]"))?;
    Ok(())
}
