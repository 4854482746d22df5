//! Editable installs, which a folder of libraries points to with `.pth` files. Their code is read, and never run.

use std::fs;
use std::path::{Path, PathBuf};

/// A package or a module, by its path among the libraries, and where it lies. A module's have no extension.
pub type Mapping = Vec<(String, PathBuf)>;

/// The folders that the `.pth` files add, and what the finders that they import map.
pub fn in_folder(site: &Path) -> (Vec<PathBuf>, Mapping) {
    let entries = fs::read_dir(site).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files = Vec::from_iter(entries.filter(|file| file.extension().is_some_and(|extension| extension == "pth")));
    files.sort();
    let (mut folders, mut mapping) = (Vec::new(), Mapping::new());
    for text in files.iter().map(|file| text_of(file)) {
        for line in text.lines().map(str::trim_end).filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match line.strip_prefix("import ").and_then(|code| code.split([';', ',']).next()) {
                Some(finder) => mapping.extend(mapped(&text_of(&site.join(format!("{}.py", finder.trim()))))),
                None => folders.extend(dunce::canonicalize(site.join(line)).ok().filter(|folder| folder.is_dir())),
            }
        }
    }
    // The longest name decides.
    mapping.sort_by(|a, b| b.cmp(a));
    (folders, mapping)
}

fn text_of(file: &Path) -> String {
    fs::read(file).map(|bytes| callscope_core::decode(&bytes).text).unwrap_or_default()
}

/// A build tool writes each name and its path as two strings in a row: `'shop': '/home/ada/shop'`.
fn mapped(finder: &str) -> Mapping {
    let pair = |pair: &[String]| {
        let (name, path) = (&pair[0], Path::new(&pair[1]));
        let is_name = !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || "_.".contains(letter));
        let place = pair[1].strip_suffix("__init__.py").or(pair[1].strip_suffix(".py")).unwrap_or(&pair[1]);
        (is_name && path.is_absolute()).then(|| (name.replace('.', "/"), Path::new(place).components().collect()))
    };
    finder.lines().flat_map(|line| Vec::from_iter(strings(line).windows(2).filter_map(pair))).collect()
}

fn strings(line: &str) -> Vec<String> {
    let (mut letters, mut strings) = (line.chars(), Vec::new());
    while let Some(quote) = letters.find(|letter| "'\"".contains(*letter)) {
        let mut text = String::new();
        while let Some(letter) = letters.next().filter(|&letter| letter != quote) {
            text.extend(if letter == '\\' { letters.next() } else { Some(letter) });
        }
        strings.push(text);
    }
    strings
}

/// Where a file of the libraries lies, if it is mapped.
pub fn locate(mapping: &Mapping, path: &str) -> Option<PathBuf> {
    mapping.iter().find_map(|(name, place)| {
        let rest = path.strip_prefix(name).filter(|rest| rest.starts_with(['/', '.']))?;
        let mut file = place.clone().into_os_string();
        file.push(rest);
        Some(file.into())
    })
}

/// What the mapping itself puts in a directory of the libraries.
pub fn mapped_in(mapping: &Mapping, directory: &str) -> Vec<String> {
    let entry = |(name, place): &(String, PathBuf)| {
        let rest = name.strip_prefix(directory)?;
        let first = rest.split('/').next()?;
        Some(first.to_owned() + if first != rest || place.is_dir() { "/" } else { ".py" })
    };
    mapping.iter().filter_map(entry).collect()
}
