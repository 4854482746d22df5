//! What the name of a target stands for in a call graph.

use std::collections::BTreeSet;
use std::sync::Arc;

use callscope_ir::ScopeKind;
use callscope_semantics::{Named, Program, imported_names};

use crate::CallGraph;
use crate::queries::names::{near_names, scopes_named};

pub(super) struct Target {
    /// Empty if the name matches nothing.
    pub names: BTreeSet<Arc<str>>,
    /// Some source defines it, or some code calls it.
    pub is_confirmed: bool,
    pub near: Vec<String>,
}

/// Advisories write `yaml.load()` and `pkg.mod:function`, and Python writes `builtins.eval`.
pub(super) fn spelling(typed: &str) -> String {
    let name = typed.trim().trim_end_matches("()").replace("::", ".").replace(':', ".");
    name.strip_prefix("builtins.").map_or(name.clone(), |builtin| format!("<builtin>.{builtin}"))
}

impl Target {
    pub fn find(program: &Program, graph: &CallGraph, name: &str) -> Self {
        let scopes = scopes_named(program, name);
        let (inner, outer): (Vec<_>, Vec<_>) =
            scopes.into_iter().partition(|&id| program.scope(id).kind != ScopeKind::Class);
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
        let is_within = |node: &str, path: &str| {
            node.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let without_source = graph.nodes().filter(|node| node.location.is_none()).map(|node| &node.name);
        names.extend(without_source.filter(|node| paths.iter().any(|path| is_within(node, path))).cloned());
        if !names.is_empty() || is_builtin {
            if is_builtin {
                names.insert(format!("<builtin>.{builtin}").into());
            }
            return Self { names, is_confirmed: true, near: Vec::new() };
        }

        if paths.len() > 1 || is_imported_without_source(program, name) {
            names.extend(paths.pop().map(Arc::from));
        }
        let defined = program.project_scopes().map(|id| program.scope(id).qualified_name.as_str());
        let known = defined.chain(graph.nodes().map(|node| &*node.name));
        // What is unknown inside a known package is not to be found in another.
        let package = name
            .split_once('.')
            .map(|(package, _)| package)
            .filter(|&package| program.follow_name(package).is_some() || is_imported_without_source(program, package));
        let near = near_names(name, known.filter(|known| package.is_none_or(|package| is_within(known, package))));
        Self { names, is_confirmed: false, near }
    }
}

fn is_imported_without_source(program: &Program, name: &str) -> bool {
    let package = name.split('.').next().unwrap_or(name);
    let mut imports = (program.project_scopes())
        .flat_map(|id| imported_names(program.interner(), program.module_of(id), program.scope(id)));
    program.follow_name(package).is_none() && imports.any(|(module, _)| module.split('.').next() == Some(package))
}
