//! What the name of a target stands for in a call graph.

use std::collections::BTreeSet;
use std::sync::Arc;

use callscope_ir::Order;

use super::catalogue::{Catalogue, Followed, is_within};
use super::names::{completed, near_names, suggestion};
use super::survey::Index;
use crate::Error;
use crate::wire::NodeKind;

const MAX_CANDIDATES: usize = 8;

#[derive(Default)]
pub(crate) struct Target {
    /// As it was typed, or the whole name of which that is the ending.
    pub name: String,
    /// Empty if the name matches nothing.
    pub names: BTreeSet<Arc<str>>,
    /// Those that have source, in the catalogue.
    pub listed: Vec<usize>,
    /// Some source defines it, or some code calls it.
    pub is_confirmed: bool,
    /// It is the ending of all the near names.
    pub is_ambiguous: bool,
    pub near: Vec<String>,
}

impl Target {
    /// For one without names.
    pub fn why_unknown(&self) -> String {
        let Self { name, near, .. } = self;
        match self.is_ambiguous {
            true => format!("`{name}` may be {}; give more of its name", near.join(" or ")),
            false => format!("`{name}` matches no function, class or module{}", suggestion(near)),
        }
    }
}

/// All that a target may be.
pub(crate) struct Targets<'a> {
    /// It may list more modules than the index has.
    pub catalogue: &'a Catalogue<'a>,
    pub index: &'a Index,
    /// The index's definitions, sorted by name.
    by_name: Vec<usize>,
    without_source: BTreeSet<&'a str>,
}

/// Advisories write `yaml.load()` and `pkg.mod:function`, and Python writes `builtins.eval`.
pub(crate) fn spelling(typed: &str) -> String {
    let name = typed.trim().trim_end_matches("()").replace("::", ".").replace(':', ".");
    name.strip_prefix("builtins.").map_or(name.clone(), |builtin| format!("<builtin>.{builtin}"))
}

impl<'a> Targets<'a> {
    pub fn new(catalogue: &'a Catalogue<'a>, index: &'a Index) -> Self {
        let without_source = index.definitions.iter().filter(|it| it.place.is_none()).map(|it| &*it.name).collect();
        let mut by_name = Vec::from_iter(0..index.definitions.len());
        by_name.order_by_key(|&at| &index.definitions[at].name);
        Self { catalogue, index, by_name, without_source }
    }

    /// Its definitions in the index.
    pub fn definitions(&self, target: &Target) -> Vec<usize> {
        let definition = |at: usize| &self.index.definitions[at];
        let mut found = Vec::new();
        for name in &target.names {
            let first = self.by_name.partition_point(|&at| definition(at).name < *name);
            found.extend(self.by_name[first..].iter().take_while(|&&at| definition(at).name == *name));
        }
        // A module may have the name of a function of its package.
        let is_meant = |kind| target.listed.iter().any(|&at| self.catalogue.listed[at].kind == kind);
        found.retain(|&at| definition(at).kind != NodeKind::Module || is_meant(NodeKind::Module));
        found
    }

    /// A whole name comes before an ending, and the application's endings before those of libraries.
    pub fn find(&self, typed: &str) -> Target {
        let name = &*spelling(typed);
        let (catalogue, target) = (self.catalogue, self.whole(name));
        if target.is_confirmed {
            return target;
        }
        let own = Vec::from_iter(catalogue.own().map(|at| catalogue.listed[at].name));
        let all = Vec::from_iter(catalogue.listed.iter().map(|it| it.name).chain(self.without_source.iter().copied()));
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
        let is_known =
            |package: &&str| catalogue.follow(package).is_some() || catalogue.is_imported_without_source(package);
        let package = name.split_once('.').map(|(package, _)| package).filter(is_known);
        let known = all.into_iter().filter(|known| package.is_none_or(|package| is_within(known, package)));
        Target { near: near_names(name, known), ..target }
    }

    fn whole(&self, name: &str) -> Target {
        let catalogue = self.catalogue;
        let (inner, outer): (Vec<_>, Vec<_>) =
            catalogue.named(name).into_iter().partition(|&at| catalogue.listed[at].kind != NodeKind::Class);
        // A class body runs on import, which is no use of the class.
        let listed = if inner.is_empty() { outer } else { inner };
        let mut names: BTreeSet<Arc<str>> = listed.iter().map(|&at| catalogue.listed[at].name.into()).collect();

        let mut paths = vec![name.to_owned()];
        let builtin = name.strip_prefix("<builtin>.").unwrap_or(name);
        let is_builtin = names.is_empty() && catalogue.is_builtin(builtin);
        match catalogue.follow(name) {
            Some(Followed::WithoutSource(path)) => paths.push(path),
            _ if is_builtin => paths.push(format!("<builtin>.{builtin}")),
            _ => {}
        }
        for path in &paths {
            let similar = self.without_source.range(path.as_str()..).take_while(|node| node.starts_with(path));
            names.extend(similar.filter(|node| is_within(node, path)).map(|&node| node.into()));
        }
        names.extend(is_builtin.then(|| format!("<builtin>.{builtin}").into()));
        let is_confirmed = !names.is_empty();
        if !is_confirmed && (paths.len() > 1 || catalogue.is_imported_without_source(name)) {
            names.extend(paths.pop().map(Arc::from));
        }
        Target { name: name.to_owned(), names, listed, is_confirmed, ..Target::default() }
    }
}
