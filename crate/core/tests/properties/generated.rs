//! Reads the programs that `tests/properties/generate.py` writes.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::ops::Range;
use std::process::{Command, Stdio};

use callscope_core::wire::{SourceFile, Trace};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Generated {
    /// Its kind and seed, which `generate.py --write` takes.
    pub name: String,
    pub files: Vec<SourceFile>,
    #[serde(default)]
    pub variants: Vec<Variant>,
    pub run: Option<Trace>,
    /// What the message says, if the program is past a limit.
    pub limit: Option<String>,
}

/// The same program, written in another way.
#[derive(Deserialize)]
pub struct Variant {
    pub name: String,
    pub files: Vec<SourceFile>,
    /// By their new names.
    pub old_names: BTreeMap<String, String>,
}

pub fn generate(kind: &str, seeds: Range<u64>) -> impl Iterator<Item = Generated> {
    let mut python = Command::new("python3")
        .args(["-B", concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/properties/generate.py"), kind])
        .arg(format!("{}..{}", seeds.start, seeds.end))
        .stdout(Stdio::piped())
        .spawn()
        .expect("python3 starts");
    let programs = serde_json::Deserializer::from_reader(BufReader::new(python.stdout.take().unwrap())).into_iter();
    programs.map(Result::unwrap).chain(std::iter::from_fn(move || {
        assert!(python.wait().unwrap().success(), "the generator failed");
        None
    }))
}
