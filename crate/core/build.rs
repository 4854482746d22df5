//! Lists the files of `benchmark-suite/`, for the `suite` module to embed.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use walkdir::{DirEntry, WalkDir};

fn main() -> Result<(), Box<dyn Error>> {
    // `suite` is a link, which `cargo package` fills in. A checkout on Windows may have no links.
    let home = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let suite = home.join(if home.join("suite").is_dir() { "suite" } else { "../../benchmark-suite" });
    println!("cargo::rerun-if-changed={}", suite.display());
    let mut list = String::new();
    let is_kept =
        |entry: &DirEntry| entry.file_name().to_str().is_some_and(|n| !n.starts_with('.') && n != "__pycache__");
    for entry in WalkDir::new(&suite).sort_by_file_name().into_iter().filter_entry(is_kept) {
        let file = entry?.into_path();
        if file.is_file() {
            let path = file.strip_prefix(&suite)?.to_string_lossy().replace('\\', "/");
            writeln!(list, "({path:?}, include_bytes!({file:?})),")?;
        }
    }
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("suite_files.rs"), format!("&[{list}]"))?;
    Ok(())
}
