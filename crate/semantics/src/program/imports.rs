//! Python's import rules: the tree of packages, and which module supplies a name.

use callscope_ir::{Definition, Module, Symbol, TypeExpression, Variable};
use index_vec::{IndexVec, define_index_type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Program, ScopeId};

define_index_type! {
    /// A module, or a folder without `__init__.py` that holds some.
    pub struct ModuleId = u32;
}

pub(crate) struct Node {
    pub name: String,
    pub parent: Option<ModuleId>,
    /// A namespace package has none.
    pub body: Option<ScopeId>,
}

#[derive(Default)]
pub(crate) struct Tree {
    pub nodes: IndexVec<ModuleId, Node>,
    by_name: FxHashMap<String, ModuleId>,
    children: FxHashMap<(ModuleId, Symbol), ModuleId>,
}

/// Where an attribute of a module comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Provider {
    Global(ScopeId, Variable),
    Submodule(ModuleId),
    /// A star import of this module, which has no source, may supply any name.
    External(Symbol),
}

fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or(("", name))
}

impl Tree {
    pub fn new(program: &Program) -> Self {
        let mut tree = Self::default();
        let root = tree.nodes.push(Node { name: String::new(), parent: None, body: None });
        tree.by_name.insert(String::new(), root);
        for body in program.module_bodies() {
            let name = &program.module_of(body).source.module;
            let mut module = root;
            for end in name.match_indices('.').map(|(dot, _)| dot).chain([name.len()]) {
                module = tree.child(program, module, &name[..end]);
            }
            tree.nodes[module].body.get_or_insert(body);
            if name == "__init__" {
                tree.nodes[root].body = Some(body);
            }
        }
        tree
    }

    fn child(&mut self, program: &Program, parent: ModuleId, name: &str) -> ModuleId {
        if let Some(&known) = self.by_name.get(name) {
            return known;
        }
        let id = self.nodes.push(Node { name: name.to_owned(), parent: Some(parent), body: None });
        self.by_name.insert(name.to_owned(), id);
        self.children.extend(program.interner.find(split(name).1).map(|last| ((parent, last), id)));
        id
    }

    pub fn named(&self, name: &str) -> Option<ModuleId> {
        self.by_name.get(name).copied()
    }

    pub fn submodule(&self, package: ModuleId, name: Symbol) -> Option<ModuleId> {
        self.children.get(&(package, name)).copied()
    }
}

impl Program<'_> {
    /// The project's module that an absolute import in `importer` means, if there is one.
    pub(crate) fn resolve_import(&self, importer: ScopeId, name: &str) -> Option<ModuleId> {
        let tree = &self.tree;
        tree.by_name.get(name).copied().or_else(|| {
            // A script, such as a test in a folder that is no package, imports from its own folder.
            let source = &self.module_of(importer).source;
            let folder = &tree.nodes[*tree.by_name.get(split(&source.module).0)?];
            let sibling = format!("{}.{name}", folder.name);
            let is_script = folder.body.is_none() && !source.is_package;
            tree.by_name.get(&sibling).copied().filter(|_| is_script && sibling != source.module)
        })
    }

    /// What importing a module runs: the bodies of its packages, outermost first, and then its own.
    pub(crate) fn bodies_run_by(&self, module: ModuleId) -> SmallVec<[ScopeId; 4]> {
        let nodes = &self.tree.nodes;
        // The root folder is no package: its `__init__.py` runs only when it is imported itself.
        let outer = |&inner: &ModuleId| nodes[inner].parent.filter(|&outer| nodes[outer].parent.is_some());
        let mut bodies: SmallVec<_> =
            std::iter::successors(Some(module), outer).filter_map(|package| nodes[package].body).collect();
        bodies.reverse();
        bodies
    }

    /// What `from module import *` binds to a name.
    pub(crate) fn star_providers(&self, module: ModuleId, name: Symbol, last_wins: bool) -> SmallVec<[Provider; 2]> {
        if self.is_exported(module, name) { self.providers(module, name, last_wins) } else { SmallVec::new() }
    }

    /// What `module.name` may be. With `last_wins`, a star import hides the earlier ones.
    pub(crate) fn providers(&self, module: ModuleId, name: Symbol, last_wins: bool) -> SmallVec<[Provider; 2]> {
        let mut found: SmallVec<[Provider; 2]> = SmallVec::new();
        let mut external = None;
        let mut visited: SmallVec<[ModuleId; 4]> = SmallVec::new();
        let mut pending: SmallVec<[(ModuleId, bool); 4]> = SmallVec::from_slice(&[(module, true)]);
        while let Some((module, is_certain)) = pending.pop() {
            if visited.contains(&module) {
                continue;
            }
            visited.push(module);
            let body = self.tree.nodes[module].body;
            let global = body.and_then(|body| Some(Provider::Global(body, self.scope(body).member(name)?)));
            let submodule = self.tree.submodule(module, name).map(Provider::Submodule);
            let stars = body.map_or(&[][..], |body| &self.module_of(body).star_imports);
            if let Some(provider) = global.or(submodule) {
                found.push(provider);
                if last_wins && is_certain {
                    break;
                }
            }
            // A star import assigns the globals of its module itself, but it can also hide a submodule.
            let Some(body) = body.filter(|_| global.is_none()) else { continue };
            for star in stars {
                let source = self.module_of(body).symbol(star.module);
                match self.resolve_import(body, self.text(source)) {
                    Some(source) if self.is_exported(source, name) => {
                        pending.push((source, is_certain && !star.is_conditional));
                    }
                    Some(_) => {}
                    None => external = Some(Provider::External(self.public_module_name(body).unwrap_or(source))),
                }
            }
        }
        if found.is_empty() && !self.library.is_builtin(name) {
            found.extend(external);
        }
        found
    }

    /// A library's users know what it takes from a compiled module by the library's name: `os.system`, not `nt.system`.
    fn public_module_name(&self, body: ScopeId) -> Option<Symbol> {
        let module = Some(self.module_of(body)).filter(|module| module.is_dependency)?;
        self.interner.find(&module.source.module).filter(|&name| self.is_mentioned(name))
    }

    /// The module that a name means by its import alone. Asking what modules export could go round in a circle here.
    fn imported_module(&self, body: ScopeId, name: &TypeExpression) -> Option<ModuleId> {
        let TypeExpression::Named { variable, path, .. } = name else { return None };
        let module = self.module_of(body);
        let import = |name| self.resolve_import(body, self.text(module.symbol(name)));
        let first = match self.scope(body).variables.get(*variable)?.definition {
            Definition::Import(name) => import(name),
            Definition::ImportFrom(package, name) => self.tree.submodule(import(package)?, module.symbol(name)),
            _ => self.tree.submodule(
                self.resolve_import(body, &module.source.module)?,
                module.symbol(self.scope(body).variables[*variable].name),
            ),
        };
        path.iter().try_fold(first?, |package, &name| self.tree.submodule(package, module.symbol(name)))
    }

    /// Whether a module's `__all__` has a name, if it is written out in full.
    fn lists(&self, module: ModuleId, name: Symbol) -> Option<bool> {
        let module = self.module_of(self.tree.nodes[module].body?);
        let exports = module.exports.as_ref().filter(|exports| !exports.is_computed && exports.included.is_empty())?;
        Some(exports.listed.iter().any(|&listed| module.symbol(listed) == name))
    }

    fn is_exported(&self, module: ModuleId, name: Symbol) -> bool {
        let is_public = !self.text(name).starts_with('_');
        let Some(body) = self.tree.nodes[module].body else { return false };
        let module: &Module = self.module_of(body);
        module.exports.as_ref().map_or(is_public, |exports| {
            let is_included = |other| match self.imported_module(body, other) {
                Some(other) => self.lists(other, name).unwrap_or(is_public),
                None => is_public,
            };
            (exports.is_computed && is_public)
                || exports.included.iter().any(is_included)
                || exports.listed.iter().any(|&listed| module.symbol(listed) == name)
        })
    }
}
