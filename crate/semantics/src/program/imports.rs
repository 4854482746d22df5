//! A program's tree of packages, and its answers to the [import rules](super::import_rules).

use callscope_ir::{Definition, Symbol, TypeExpression, Variable};
use index_vec::{IndexVec, define_index_type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::import_rules::{self, Choice, Modules, Star};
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

pub(crate) type Provider = import_rules::Provider<(ScopeId, Variable), ModuleId, Symbol>;

impl Tree {
    pub fn new(program: &Program) -> Self {
        let mut tree = Self::default();
        let root = tree.nodes.push(Node { name: String::new(), parent: None, body: None });
        tree.by_name.insert(String::new(), root);
        for body in program.module_bodies() {
            let name = &program.module_of(body).source.module;
            let module = import_rules::prefixes(name).fold(root, |parent, name| tree.child(program, parent, name));
            tree.nodes[module].body.get_or_insert(body);
            if import_rules::is_body_of_root(name) {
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
        self.children.extend(program.interner.find(import_rules::split(name).1).map(|last| ((parent, last), id)));
        id
    }

    pub fn named(&self, name: &str) -> Option<ModuleId> {
        self.by_name.get(name).copied()
    }

    pub fn submodule(&self, package: ModuleId, name: Symbol) -> Option<ModuleId> {
        self.children.get(&(package, name)).copied()
    }
}

impl<'a> Modules<'a> for &Program<'a> {
    type Module = ModuleId;
    /// Any scope of a file stands for it as an importer.
    type Body = ScopeId;
    type Global = (ScopeId, Variable);
    type Name = Symbol;

    fn text(&self, symbol: Symbol) -> &'a str {
        self.interner.text(symbol)
    }

    fn is_builtin(&self, name: Symbol) -> bool {
        self.library.is_builtin(name)
    }

    fn name(&mut self, dotted: Symbol) -> Symbol {
        dotted
    }

    fn named(&mut self, dotted: &str) -> Option<ModuleId> {
        self.tree.named(dotted)
    }

    fn parent(&mut self, module: ModuleId) -> Option<ModuleId> {
        self.tree.nodes[module].parent
    }

    fn submodule(&mut self, package: ModuleId, name: Symbol) -> Option<ModuleId> {
        self.tree.submodule(package, name)
    }

    fn body(&mut self, module: ModuleId) -> Option<ScopeId> {
        self.tree.nodes[module].body
    }

    fn name_unless_package(&self, body: ScopeId) -> Option<&str> {
        let source = &self.module_of(body).source;
        (!source.is_package).then_some(&source.module)
    }

    fn name_in_library(&self, body: ScopeId) -> Option<Symbol> {
        let module = Some(self.module_of(body)).filter(|module| module.is_dependency)?;
        self.interner.find(&module.source.module).filter(|&name| self.is_mentioned(name))
    }

    fn global(&mut self, body: ScopeId, name: Symbol) -> Option<Self::Global> {
        Some((body, self.scope(body).member(name)?))
    }

    fn star_imports(&mut self, body: ScopeId) -> SmallVec<[Star; 4]> {
        Star::all_in(self.module_of(body)).collect()
    }

    fn lists(&mut self, body: ScopeId, name: Symbol) -> Option<bool> {
        let module = self.module_of(body);
        let exports = module.exports.as_ref()?;
        if exports.listed.iter().any(|&listed| module.symbol(listed) == name) {
            return Some(true);
        }
        let mut is_known = !exports.is_computed;
        for other in &exports.included {
            match self.imported_module(body, other).and_then(|other| self.lists_in_full(other, name)) {
                Some(true) => return Some(true),
                Some(false) => {}
                None => is_known = false,
            }
        }
        is_known.then_some(false)
    }
}

impl Program<'_> {
    pub(crate) fn resolve_import(mut self: &Self, importer: ScopeId, name: &str) -> Option<ModuleId> {
        import_rules::resolve(&mut self, importer, name)
    }

    /// What `module.name` may be. With `last_wins`, a star import hides the earlier ones.
    pub(crate) fn providers(
        mut self: &Self,
        module: ModuleId,
        name: Symbol,
        last_wins: bool,
    ) -> SmallVec<[Provider; 2]> {
        import_rules::attribute(&mut self, module, name, if last_wins { Choice::Last } else { Choice::UpToGlobals })
    }

    /// What `from module import *` binds to a name.
    pub(crate) fn star_providers(
        mut self: &Self,
        module: ModuleId,
        name: Symbol,
        last_wins: bool,
    ) -> SmallVec<[Provider; 2]> {
        let is_exported = import_rules::is_exported(&mut self, module, name);
        if is_exported { self.providers(module, name, last_wins) } else { SmallVec::new() }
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
    fn lists_in_full(&self, module: ModuleId, name: Symbol) -> Option<bool> {
        let module = self.module_of(self.tree.nodes[module].body?);
        let exports = module.exports.as_ref().filter(|exports| !exports.is_computed && exports.included.is_empty())?;
        Some(exports.listed.iter().any(|&listed| module.symbol(listed) == name))
    }
}
