//! The benchmark's yardstick: reads a folder's Python files and parses them, on one thread. Prints what it parsed.
//!
//!     cargo run --release -p callscope-ir --example parse_only -- FOLDER

use std::error::Error;

use ruff_python_ast::PythonVersion;
use ruff_python_parser::{Mode, ParseOptions, parse_unchecked};

/// The command's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).ok_or("usage: parse_only FOLDER")?;
    let (mut files, mut tokens) = (0, 0);
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() && entry.path().extension().is_some_and(|extension| extension == "py") {
            let text = std::fs::read_to_string(entry.path())?;
            let options = ParseOptions::from(Mode::Module).with_target_version(PythonVersion::PY314);
            tokens += parse_unchecked(&text, options).tokens().len();
            files += 1;
        }
    }
    println!("{files} files, {tokens} tokens");
    Ok(())
}
