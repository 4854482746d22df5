//! Where the outside world enters a program: by a framework, as a test, as a script, or as an installed command.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Entry;
use crate::CallGraph;
use crate::input::other_files::dotted_names;
use crate::input::program::Program;
use crate::layout::is_manifest_path;
use crate::queries::catalogue::{Catalogue, Followed, last_name};
use crate::queries::starts::is_test_file;
use crate::wire::{NodeKind, SourceFile};

/// The kind and the framework of what is an entry point by its name, for a definition that is in no function.
pub(super) fn conventional_role(name: &str, kind: NodeKind, path: &str, is_script: bool) -> Option<[&'static str; 2]> {
    let is_of_tests = is_test_file(path);
    match kind {
        NodeKind::Function if is_of_tests && last_name(name).starts_with("test") => Some(["test", "pytest"]),
        NodeKind::Module if is_of_tests => Some(["test file", "pytest"]),
        NodeKind::Module if is_script || last_name(name) == "__main__" => Some(["script", "python"]),
        _ => None,
    }
}

/// The dotted names of what manifests give as `shop.cli:main`.
fn commands<'a>(files: impl Iterator<Item = (&'a str, &'a str)>) -> BTreeSet<String> {
    let manifests = files.filter(|(path, _)| is_manifest_path(path) || path.rsplit('/').next() == Some("setup.py"));
    let names = manifests.flat_map(|(_, text)| dotted_names(text));
    names.filter(|name| name.contains(':')).map(|name| name.replace(':', ".")).collect()
}

pub(super) fn entry_points(program: &Program, catalogue: &Catalogue, graph: &CallGraph) -> Vec<Entry> {
    let mut of_frameworks: FxHashMap<_, Vec<_>> = FxHashMap::default();
    graph.entry_points.iter().for_each(|entry| of_frameworks.entry(&*entry.name).or_default().push(entry));
    let others = program.project.other_files.files.iter().map(|SourceFile { path, text }| (path.as_str(), &**text));
    let commands = commands(others.chain(program.project.files().iter().map(|file| (file.path(), file.text()))));
    let installed = BTreeSet::from_iter(commands.iter().filter_map(|name| match catalogue.follow(name)? {
        Followed::Listed(at) if catalogue.listed[at].kind == NodeKind::Function => Some(at),
        _ => None,
    }));

    let mut entries = Vec::new();
    for (definition, scope) in catalogue.own().filter_map(|at| Some((at, catalogue.scope(at)?))) {
        let (listed, file) = (&catalogue.listed[definition], program.files[program.file_of(scope)]);
        let location = || file.lines.location(program.code.scope(scope).span);
        let known = of_frameworks.get(listed.name).into_iter().flatten().filter(|entry| entry.location == location());
        let mut roles = Vec::from_iter(known.map(|entry| [entry.kind.as_str(), entry.framework.as_str()]));
        if roles.is_empty() && !catalogue.is_local(definition) {
            let role = conventional_role(listed.name, listed.kind, listed.path, file.module.importing.is_script);
            roles.extend(role.or(installed.contains(&definition).then_some(["command", "packaging"])));
        }
        let entry = |[kind, framework]: [&str; 2]| Entry { definition, kind: kind.into(), framework: framework.into() };
        entries.extend(roles.into_iter().map(entry));
    }
    entries
}
