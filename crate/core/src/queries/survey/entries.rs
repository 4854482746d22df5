//! Where the outside world enters a program: by a framework, as a test, as a script, or as an installed command.

use std::collections::{BTreeMap, BTreeSet};

use callscope_ir::LocalScope;
use rustc_hash::FxHashMap;

use super::Entry;
use crate::input::file::File;
use crate::input::other_files::dotted_names;
use crate::input::program::Program;
use crate::layout::is_manifest_path;
use crate::queries::catalogue::{Catalogue, Followed, last_name};
use crate::queries::starts::is_test_file;
use crate::running::graph::node_kind;
use crate::wire::{EntryPoint, NodeKind, SourceFile};
use crate::{CallGraph, Project};

/// The kind and the framework of what is an entry point by its name, for a definition that is in no function.
pub(super) fn conventional_role(name: &str, kind: NodeKind, path: &str, is_script: bool) -> Option<[&'static str; 2]> {
    let is_of_tests = is_test_file(path);
    match kind {
        NodeKind::Function if is_of_tests && last_name(name).starts_with("test") => Some(["test", "pytest"]),
        NodeKind::Module if is_of_tests => Some(["test file", "pytest"]),
        NodeKind::Module if is_script || ["__main__", "main"].contains(&last_name(name)) => Some(["script", "python"]),
        _ => None,
    }
}

/// The dotted names of what manifests give as `shop.cli:main`.
pub(crate) fn commands<'a>(
    others: &'a [SourceFile],
    code: impl Iterator<Item = (&'a str, &'a str)>,
) -> BTreeSet<String> {
    let files = others.iter().map(|file| (&*file.path, &*file.text)).chain(code);
    let manifests = files.filter(|(path, _)| is_manifest_path(path) || path.rsplit('/').next() == Some("setup.py"));
    let names = manifests.flat_map(|(_, text)| dotted_names(text));
    names.filter(|name| name.contains(':')).map(|name| name.replace(':', ".")).collect()
}

pub(super) fn entry_points(program: &Program, catalogue: &Catalogue, graph: &CallGraph) -> Vec<Entry> {
    let mut of_frameworks: FxHashMap<_, Vec<_>> = FxHashMap::default();
    graph.entry_points.iter().for_each(|entry| of_frameworks.entry(&*entry.name).or_default().push(entry));
    let commands = program.project.commands();
    let installed = BTreeSet::from_iter(commands.iter().filter_map(|name| match catalogue.follow(name)? {
        Followed::Listed(at) => Some(catalogue.listed[at].name),
        Followed::WithoutSource(_) => None,
    }));

    let (mut entries, mut conventional) = (Vec::new(), BTreeMap::new());
    for (definition, scope) in catalogue.own().filter_map(|at| Some((at, catalogue.scope(at)?))) {
        let (listed, file) = (&catalogue.listed[definition], program.files[program.file_of(scope)]);
        if listed.kind == NodeKind::Module {
            conventional = conventional_entries(file, &|name| installed.contains(name)).collect();
        }
        let location = || file.lines.location(program.code.scope(scope).span);
        let known = of_frameworks.get(listed.name).into_iter().flatten().filter(|entry| entry.location == location());
        let mut own = Vec::from_iter(known.copied());
        own.extend(conventional.get(&program.code.local_scope(scope)).filter(|_| own.is_empty()));
        entries.extend(own.into_iter().map(|it| Entry {
            definition,
            kind: it.kind.clone(),
            framework: it.framework.clone(),
        }));
    }
    entries
}

/// Those that need no framework.
pub(crate) fn conventional_entries(
    file: &File,
    is_command: &dyn Fn(&str) -> bool,
) -> impl Iterator<Item = (LocalScope, EntryPoint)> {
    let scopes = &file.module.scopes;
    scopes.iter_enumerated().filter_map(move |(local, scope)| {
        let (name, kind) = (&*scope.qualified_name, node_kind(scope.kind));
        let role = conventional_role(name, kind, file.path(), file.module.importing.is_script);
        let [kind, framework] =
            role.or((kind == NodeKind::Function && is_command(name)).then_some(["command", "packaging"]))?;
        let is_local =
            std::iter::successors(scope.parent, |&it| scopes[it].parent).any(|it| scopes[it].kind.is_callable());
        let location = file.lines.location(scope.span);
        (!is_local).then(|| {
            (local, EntryPoint { name: name.into(), kind: kind.into(), framework: framework.into(), location })
        })
    })
}

impl Project {
    pub(crate) fn commands(&self) -> BTreeSet<String> {
        commands(&self.other_files.files, self.files().iter().map(|file| (file.path(), file.text())))
    }
}
