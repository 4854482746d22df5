//! What of a case's folder is its program, and where an analysis of it starts.

use std::collections::BTreeSet;

use callscope_ir::mentions::{HOLE, fits};
use serde::Deserialize;

use crate::Project;
use crate::input::layout::name_modules;
use crate::scoring::score::{calls, head};
use crate::wire::{PycgGraph, SourceFile};

/// As a library: those that the host has.
pub const INSTALLED: &str = "auto";

/// A case's `case.json`. Its paths start at the case's folder.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Scope {
    root: String,
    exclude: Vec<String>,
    pub entries: Vec<String>,
    libraries: Vec<String>,
}

impl Scope {
    pub fn root(&self, folder: &str) -> Result<String, String> {
        join(folder, &self.root)
    }

    pub fn libraries(&self, folder: &str) -> Result<Vec<String>, String> {
        let place = |name: &String| if name == INSTALLED { Ok(name.clone()) } else { join(folder, name) };
        self.libraries.iter().map(place).collect()
    }

    /// A pattern stands for a file or a folder. One without a slash may lie at any depth.
    pub fn excludes(&self, path: &str) -> bool {
        self.exclude.iter().any(|pattern| {
            let pattern = pattern.replace('\\', "/").replace('*', &HOLE.to_string());
            let start = if pattern.trim_end_matches('/').contains('/') { String::new() } else { HOLE.to_string() };
            let pattern = pattern.trim_start_matches("./").trim_matches('/');
            fits(&format!("{start}/{pattern}/{HOLE}"), &format!("/{path}/"))
        })
    }
}

/// Empty, or ending in a slash, as `folder` is.
fn join(folder: &str, relative: &str) -> Result<String, String> {
    let mut parts = Vec::from_iter(folder.split_terminator('/'));
    for part in relative.split(['/', '\\']).filter(|part| !["", "."].contains(part)) {
        match part {
            ".." => _ = parts.pop().ok_or(format!("{relative} lies outside the suite"))?,
            _ => parts.push(part),
        }
    }
    Ok(parts.iter().map(|part| format!("{part}/")).collect())
}

/// A published artifact has whole repositories, and its scripts choose the files. Its truths show the same choice:
/// the root is the folder under which the most modules have a name that a truth has as a caller, and the program is
/// the top-level packages and modules that it names.
pub(super) fn labelled_part(files: Vec<SourceFile>, truth: &PycgGraph) -> (String, Vec<SourceFile>) {
    let prefixes = |name: &'_ String| Vec::from_iter(name.match_indices('.').map(|(dot, _)| name[..dot].to_owned()));
    let named = BTreeSet::from_iter(truth.0.keys().flat_map(|name| prefixes(name).into_iter().chain([name.clone()])));
    let callers = truth.0.iter().filter(|(_, callees)| !callees.is_empty());
    let tops = BTreeSet::from_iter(callers.map(|(caller, _)| head(caller)));
    let modules = |root: &str| {
        let inside = Vec::from_iter(files.iter().filter_map(|file| Some((file.path.strip_prefix(root)?, file))));
        let (names, _) = name_modules(&Vec::from_iter(inside.iter().map(|(path, _)| *path)), &[]);
        Vec::from_iter(inside.into_iter().zip(names).filter_map(|((path, file), name)| Some((name?.name, path, file))))
    };
    let roots = BTreeSet::from_iter(files.iter().flat_map(|file| super::places::folders(&file.path)));
    // Other tools do not take `src/` for a root by themselves.
    let is_named = |name: &String, path: &str| named.contains(name) && path.starts_with(head(name));
    let count = |root: &&str| modules(root).iter().filter(|(name, path, _)| is_named(name, path)).count();
    // Of equals, `max_by_key` takes the last: the outermost.
    let root = roots.into_iter().rev().max_by_key(count).unwrap_or_default();
    let labelled = modules(root).into_iter().filter(|(name, ..)| tops.contains(head(name)));
    (root.to_owned(), labelled.map(|(_, path, file)| SourceFile { path: path.to_owned(), ..file.clone() }).collect())
}

/// The entries of a truth that was made from some: the program's functions and modules that call, and are not called.
pub(super) fn starts_of(files: &[SourceFile], truth: &PycgGraph) -> Vec<String> {
    let project = Project::of(files.to_vec());
    let (callers, callees): (BTreeSet<_>, BTreeSet<_>) = calls(truth).filter(|(from, to)| from != to).unzip();
    let scopes = project.files().iter().flat_map(|file| &file.module.scopes);
    let names = scopes.filter(|scope| scope.kind != callscope_ir::ScopeKind::Class).map(|scope| &scope.qualified_name);
    let starts = names.filter(|name| callers.contains(name.as_str()) && !callees.contains(name.as_str()));
    BTreeSet::from_iter(starts.cloned()).into_iter().collect()
}
