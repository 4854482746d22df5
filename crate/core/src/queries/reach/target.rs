//! What the name of a target stands for in a call graph.

use std::collections::BTreeSet;
use std::sync::Arc;

use callscope_ir::ScopeKind;
use callscope_semantics::{Named, Program, ScopeId, imported_names};

use crate::queries::names::{Definitions, completed, near_names};
use crate::{CallGraph, Error};

const MAX_CANDIDATES: usize = 8;

#[derive(Default)]
pub(super) struct Target {
    /// As it was typed, or the whole name of which that is the ending.
    pub name: String,
    /// Empty if the name matches nothing.
    pub names: BTreeSet<Arc<str>>,
    /// Of those that have source.
    pub scopes: Vec<ScopeId>,
    /// Some source defines it, or some code calls it.
    pub is_confirmed: bool,
    /// It is the ending of all the near names.
    pub is_ambiguous: bool,
    pub near: Vec<String>,
}

/// All that a target may be.
pub(super) struct Targets<'a> {
    program: &'a Program<'a>,
    definitions: Definitions<'a>,
    without_source: BTreeSet<&'a str>,
}

/// Advisories write `yaml.load()` and `pkg.mod:function`, and Python writes `builtins.eval`.
pub(super) fn spelling(typed: &str) -> String {
    let name = typed.trim().trim_end_matches("()").replace("::", ".").replace(':', ".");
    name.strip_prefix("builtins.").map_or(name.clone(), |builtin| format!("<builtin>.{builtin}"))
}

fn is_within(name: &str, path: &str) -> bool {
    name.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

impl<'a> Targets<'a> {
    pub fn new(program: &'a Program<'a>, graph: &'a CallGraph) -> Self {
        let without_source = graph.nodes().filter(|node| node.location.is_none()).map(|node| &*node.name).collect();
        Self { program, definitions: Definitions::new(program), without_source }
    }

    /// A whole name comes before an ending, and the application's endings before those of libraries.
    pub fn find(&self, name: &str) -> Target {
        let (program, target) = (self.program, self.whole(name));
        if target.is_confirmed {
            return target;
        }
        let defined = |id| program.scope(id).qualified_name.as_str();
        let own = Vec::from_iter(program.application_scopes().map(defined));
        let all = Vec::from_iter(program.project_scopes().map(defined).chain(self.without_source.iter().copied()));
        for known in [&own, &all].into_iter().filter(|_| target.names.is_empty()) {
            match completed(name, "target", known.iter().copied().filter(|known| known.ends_with(name))) {
                Ok(whole) => return self.whole(&whole),
                Err(Error::AmbiguousName { mut names, .. }) => {
                    names.truncate(MAX_CANDIDATES);
                    return Target { is_ambiguous: true, near: names, ..target };
                }
                Err(_) => {}
            }
        }
        // What is unknown inside a known package is not to be found in another.
        let package = name
            .split_once('.')
            .map(|(package, _)| package)
            .filter(|&package| program.follow_name(package).is_some() || is_imported_without_source(program, package));
        let known = all.into_iter().filter(|known| package.is_none_or(|package| is_within(known, package)));
        Target { near: near_names(name, known), ..target }
    }

    fn whole(&self, name: &str) -> Target {
        let program = self.program;
        let (inner, outer): (Vec<_>, Vec<_>) =
            self.definitions.named(name).into_iter().partition(|&id| program.scope(id).kind != ScopeKind::Class);
        // A class body runs on import, which is no use of the class.
        let scopes = if inner.is_empty() { outer } else { inner };
        let mut names: BTreeSet<Arc<str>> =
            scopes.iter().map(|&id| program.scope(id).qualified_name[..].into()).collect();

        let mut paths = vec![name.to_owned()];
        let builtin = name.strip_prefix("<builtin>.").unwrap_or(name);
        let is_builtin = names.is_empty() && program.is_builtin(builtin);
        match program.follow_name(name) {
            Some(Named::WithoutSource(path)) => paths.push(path),
            _ if is_builtin => paths.push(format!("<builtin>.{builtin}")),
            _ => {}
        }
        for path in &paths {
            let similar = self.without_source.range(path.as_str()..).take_while(|node| node.starts_with(path));
            names.extend(similar.filter(|node| is_within(node, path)).map(|&node| node.into()));
        }
        names.extend(is_builtin.then(|| format!("<builtin>.{builtin}").into()));
        let is_confirmed = !names.is_empty();
        if !is_confirmed && (paths.len() > 1 || is_imported_without_source(program, name)) {
            names.extend(paths.pop().map(Arc::from));
        }
        Target { name: name.to_owned(), names, scopes, is_confirmed, ..Target::default() }
    }
}

fn is_imported_without_source(program: &Program, name: &str) -> bool {
    let package = name.split('.').next().unwrap_or(name);
    let mut imports = (program.project_scopes())
        .flat_map(|id| imported_names(program.interner(), program.module_of(id), program.scope(id)));
    program.follow_name(package).is_none() && imports.any(|(module, _)| module.split('.').next() == Some(package))
}
