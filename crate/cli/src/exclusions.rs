//! What `--exclude` leaves out of a folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ignore::gitignore::{Gitignore, GitignoreBuilder};

struct Exclusion {
    text: String,
    pattern: Gitignore,
    /// What it names from the working folder, as a shell would have completed it.
    path: Option<PathBuf>,
    has_matched: bool,
}

pub struct Exclusions(Vec<Exclusion>);

impl Exclusions {
    pub fn new(texts: &[String]) -> Result<Self> {
        let read = |text: &String| {
            let pattern = GitignoreBuilder::new("").add_line(None, text).and_then(|rules| rules.build());
            let pattern = pattern.with_context(|| format!("cannot read --exclude {text}"))?;
            Ok(Exclusion { text: text.clone(), pattern, path: dunce::canonicalize(text).ok(), has_matched: false })
        };
        texts.iter().map(read).collect::<Result<_>>().map(Self)
    }

    /// Patterns start from `root`, the folder that is being searched.
    pub fn excludes(&mut self, root: &Path, path: &Path, is_folder: bool) -> bool {
        let mut is_excluded = false;
        for exclusion in &mut self.0 {
            let inner = path.strip_prefix(root).unwrap_or(path);
            if exclusion.pattern.matched(inner, is_folder).is_ignore() || exclusion.path.as_deref() == Some(path) {
                (exclusion.has_matched, is_excluded) = (true, true);
            }
        }
        is_excluded
    }

    pub fn unmatched(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|exclusion| !exclusion.has_matched).map(|exclusion| exclusion.text.as_str())
    }
}
