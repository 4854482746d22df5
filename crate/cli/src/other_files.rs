//! A project's templates and settings, in which names count as mentioned.

use std::fs;
use std::path::Path;

use anyhow::Result;
use callscope_core::wire::SourceFile;
use callscope_core::{Project, decode, may_name_code, oversized};

use crate::archives::is_archive;
use crate::arguments::Input;
use crate::exclusions::Exclusions;
use crate::folders::Contents;
use crate::search::Search;
use crate::sources::relative;

/// The input has been read once, so what fails now has been reported.
pub fn offer(project: &mut Project, input: &Input, excluded: &[String]) {
    let (input, excluded) = (input.clone(), excluded.to_vec());
    project.set_other_files(move || read(&input, &excluded).unwrap_or_default());
}

pub fn read(input: &Input, excluded: &[String]) -> Result<Vec<SourceFile>> {
    let file = |path: String, bytes: &[u8]| SourceFile { path, text: decode(bytes).text.into() };
    let mut files = Vec::new();
    for path in &input.paths {
        if is_archive(path) {
            files.extend(
                Contents::of_archive(path, may_name_code)?.iter().map(|(path, bytes)| file(path.to_owned(), bytes)),
            );
        } else if path.is_dir() {
            let (folder, mut search) = (dunce::canonicalize(path)?, Search::new(Exclusions::new(excluded)?));
            search.wants = Some(may_name_code);
            search.add_folder(&folder);
            let is_small = |path: &&Path| fs::metadata(path).is_ok_and(|about| oversized(about.len()).is_none());
            let found = search.files.iter().map(Path::new).filter(is_small);
            files.extend(found.filter_map(|path| Some(file(relative(path, &folder), &fs::read(path).ok()?))));
        }
    }
    Ok(files)
}
