//! The names that a user may type, whether they come from a program or from a saved analysis of it.

use callscope_semantics::{Named, Program, ScopeId, imported_names};
use rustc_hash::FxHashMap;

use super::survey::Index;
use crate::LIBRARY_PREFIX;
use crate::running::graph::node_kind;
use crate::wire::NodeKind;

/// A module, a class or a function that has source.
pub(crate) struct Listed<'a> {
    pub name: &'a str,
    pub kind: NodeKind,
    pub parent: Option<usize>,
    pub path: &'a str,
}

impl Listed<'_> {
    pub fn is_own(&self) -> bool {
        !self.path.starts_with(LIBRARY_PREFIX)
    }

    pub fn last_name(&self) -> &str {
        last_name(self.name)
    }
}

pub(crate) fn last_name(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

pub(crate) fn is_lambda(name: &str) -> bool {
    last_name(name).starts_with("<lambda")
}

pub(crate) fn is_within(name: &str, outer: &str) -> bool {
    name.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Where a dotted name leads.
pub(crate) enum Followed {
    Listed(usize),
    WithoutSource(String),
}

enum Origin<'a> {
    Program(&'a Program<'a>, Vec<ScopeId>),
    Index(&'a Index),
}

/// A position in it is also that of the definition in the program's [`Index`].
pub(crate) struct Catalogue<'a> {
    pub listed: Vec<Listed<'a>>,
    /// Each class with what it defines.
    by_name: FxHashMap<&'a str, Vec<usize>>,
    origin: Origin<'a>,
}

impl<'a> Catalogue<'a> {
    pub fn of_program(program: &'a Program<'a>) -> Self {
        let scopes = Vec::from_iter(program.project_scopes());
        let listed = scopes.iter().map(|&id| Listed {
            name: &program.scope(id).qualified_name,
            kind: node_kind(program.scope(id).kind),
            parent: program.parent(id).and_then(|parent| scopes.binary_search(&parent).ok()),
            path: &program.module_of(id).source.path,
        });
        Self::new(listed.collect(), Origin::Program(program, scopes))
    }

    pub fn of_index(index: &'a Index) -> Self {
        let listed = index.definitions.iter().map_while(|definition| {
            let path = &index.files[definition.place?.file()].path;
            Some(Listed { name: &definition.name, kind: definition.kind, parent: definition.parent, path })
        });
        Self::new(listed.collect(), Origin::Index(index))
    }

    fn new(listed: Vec<Listed<'a>>, origin: Origin<'a>) -> Self {
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (at, own) in listed.iter().enumerate() {
            let class = own.parent.map(|parent| &listed[parent]).filter(|parent| parent.kind == NodeKind::Class);
            [own].into_iter().chain(class).for_each(|owner| by_name.entry(owner.name).or_default().push(at));
        }
        Self { listed, by_name, origin }
    }

    /// None without source, and in a saved analysis.
    pub fn scope(&self, at: usize) -> Option<ScopeId> {
        match &self.origin {
            Origin::Program(_, scopes) => scopes.get(at).copied(),
            Origin::Index(_) => None,
        }
    }

    /// Those of the application.
    pub fn own(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.listed.len()).filter(|&at| self.listed[at].is_own())
    }

    /// From the innermost.
    pub fn around(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.listed[at].parent, |&inner| self.listed[inner].parent)
    }

    pub fn is_local(&self, at: usize) -> bool {
        self.around(at).any(|outer| self.listed[outer].kind == NodeKind::Function)
    }

    /// By the call graph's spelling, and through re-exports. A re-export hides a module of its name.
    pub fn named(&self, name: &str) -> Vec<usize> {
        match self.follow(name) {
            Some(Followed::Listed(at)) if self.listed[at].name != name => {
                let namesakes = self.spelled(name).filter(|&at| self.listed[at].kind != NodeKind::Module);
                self.spelled(self.listed[at].name).chain(namesakes).collect()
            }
            _ => self.spelled(name).collect(),
        }
    }

    fn spelled(&self, name: &str) -> impl Iterator<Item = usize> + use<'_, 'a> {
        self.by_name.get(name).into_iter().flatten().copied()
    }

    /// As Python would, through re-exports and bases.
    pub fn follow(&self, name: &str) -> Option<Followed> {
        match &self.origin {
            Origin::Program(program, scopes) => Some(match program.follow_name(name)? {
                Named::Scope(scope) => Followed::Listed(scopes.binary_search(&scope).ok()?),
                Named::WithoutSource(path) => Followed::WithoutSource(path),
            }),
            Origin::Index(index) => self.follow_aliases(index, name),
        }
    }

    fn follow_aliases(&self, index: &Index, name: &str) -> Option<Followed> {
        let mut parts = name.split('.');
        let (mut found, mut is_outside) = (parts.next()?.to_owned(), false);
        for part in parts {
            let member = |owner: &str| format!("{owner}.{part}");
            let inherited = index.ancestors.get(&found).into_iter().flatten().map(|base| member(base));
            let mut members = [member(&found)].into_iter().chain(inherited);
            let known = members.find(|it| index.aliases.contains_key(it) || self.by_name.contains_key(it.as_str()));
            found = known.unwrap_or_else(|| member(&found));
            if let Some(meant) = index.aliases.get(&found) {
                (found, is_outside) = (meant.clone(), !self.by_name.contains_key(meant.as_str()));
            }
        }
        let listed = self.spelled(&found).find(|&at| self.listed[at].name == found);
        listed.map(Followed::Listed).or(is_outside.then_some(Followed::WithoutSource(found)))
    }

    pub fn is_builtin(&self, name: &str) -> bool {
        match self.origin {
            Origin::Program(program, _) => program.is_builtin(name),
            Origin::Index(index) => index.builtins.split(' ').any(|builtin| builtin == name),
        }
    }

    /// Whether some code imports the package of a name, and it has no source.
    pub fn is_imported_without_source(&self, name: &str) -> bool {
        let package = name.split('.').next().unwrap_or(name);
        self.follow(package).is_none()
            && match self.origin {
                Origin::Program(program, _) => imported_packages(program).any(|imported| imported == package),
                Origin::Index(index) => {
                    index.imported.contains(package) || index.bounds.iter().any(|it| it.unimported.contains(package))
                }
            }
    }
}

pub(crate) fn imported_packages<'a>(program: &'a Program<'a>) -> impl Iterator<Item = &'a str> {
    let imports = program
        .project_scopes()
        .flat_map(|id| imported_names(program.interner(), program.module_of(id), program.scope(id)));
    imports.filter_map(|(module, _)| module.split('.').next())
}
