//! Where an analysis starts, and what the names that a user gives refer to.

use callscope_ir::{Order, ScopeKind, Symbol};

use super::declarations::MAX_HOPS;
use super::{Declared, Program, ScopeId};

/// What a dotted name refers to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Named {
    Scope(ScopeId),
    WithoutSource(String),
}

impl<'a> Program<'a> {
    /// Makes these functions and module bodies the only roots, together with the module bodies that they need.
    pub fn start_from(&mut self, entries: impl IntoIterator<Item = ScopeId>) {
        let mut roots = Vec::new();
        for entry in entries {
            roots.extend(self.bodies_imported(entry, &self.module_of(entry).source.module).chain([entry]));
        }
        roots.order();
        roots.dedup();
        self.entries = Some(roots);
    }

    /// Whether a scope belongs to a library whose source was read.
    pub fn is_dependency(&self, id: ScopeId) -> bool {
        id >= self.first_dependency
    }

    pub fn application_scopes(&self) -> impl Iterator<Item = ScopeId> + use<> {
        (self.first_of_project.index()..self.first_dependency.index()).map(ScopeId::new)
    }

    /// Whether a scope is analysed even if nothing leads to it.
    pub fn is_root(&self, id: ScopeId) -> bool {
        match &self.entries {
            Some(entries) => entries.binary_search(&id).is_ok(),
            None => !self.is_model(id) && !self.is_dependency(id),
        }
    }

    pub fn roots(&self) -> impl Iterator<Item = ScopeId> {
        self.project_scopes().filter(|&id| self.is_root(id))
    }

    /// The first entry points, in name order.
    pub fn root_bodies(&self) -> impl Iterator<Item = ScopeId> {
        self.roots().filter(|&id| self.scope(id).kind == ScopeKind::Module)
    }

    pub fn root_functions(&self) -> impl Iterator<Item = ScopeId> {
        self.roots().filter(|&id| self.scope(id).kind.is_callable())
    }

    /// Follows a name such as `requests.Session.get` as Python would, through re-exports and bases.
    pub fn follow_name(&self, dotted: &str) -> Option<Named> {
        let mut parts = dotted.split('.');
        let mut found = Declared::Module(self.tree.named(parts.next()?)?);
        for part in parts {
            let name = self.interner.find(part);
            found = match found {
                Declared::Library(path) => Declared::Library([&path, part].join(".")),
                Declared::Scope(class) => self.inherited(class, name?, MAX_HOPS)?,
                Declared::Module(module) => {
                    let member = name.and_then(|name| self.part(found.clone(), name, MAX_HOPS));
                    let submodule = || self.tree.named(&[&self.tree.nodes[module].name, part].join("."));
                    member.or_else(|| submodule().map(Declared::Module))?
                }
                Declared::Alias(..) => return None,
            };
        }
        match found {
            Declared::Scope(scope) => Some(Named::Scope(scope)),
            Declared::Module(module) => self.tree.nodes[module].body.map(Named::Scope),
            Declared::Library(path) => Some(Named::WithoutSource(path)),
            Declared::Alias(..) => None,
        }
    }

    /// The bases of a class that have source, and theirs, in the order in which [`Self::follow_name`] tries them.
    pub fn ancestors_by_name(&self, class: ScopeId) -> Vec<ScopeId> {
        let (mut found, mut pending) = (Vec::new(), vec![class]);
        while let Some(heir) = pending.pop() {
            if !found.contains(&heir) {
                found.push(heir);
                let bases = self.scope(heir).declarations.bases.iter().rev().map(|base| self.declared(heir, base));
                pending
                    .extend(bases.filter_map(|base| if let Declared::Scope(base) = base? { Some(base) } else { None }));
            }
        }
        found.split_off(1)
    }

    /// A member of a class, or else of the first base that has it.
    fn inherited(&self, class: ScopeId, name: Symbol, hops: u32) -> Option<Declared<'a>> {
        let bases = self.scope(class).declarations.bases.iter().filter_map(|base| self.declared(class, base));
        let mut in_bases = bases.filter_map(|base| match base {
            Declared::Scope(base) if base != class => self.inherited(base, name, hops.checked_sub(1)?),
            Declared::Library(path) if !path.starts_with('<') => self.part(Declared::Library(path), name, hops),
            _ => None,
        });
        self.part(Declared::Scope(class), name, hops).or_else(|| in_bases.next())
    }
}
