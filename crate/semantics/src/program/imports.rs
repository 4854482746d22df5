//! A program's answers to the [import rules](super::import_rules).

use callscope_ir::{Definition, Symbol, TypeExpression, Variable};
use smallvec::SmallVec;

use super::import_rules::{self, Choice, Modules, Star};
use super::{ModuleId, Program, ScopeId};

pub(crate) type Provider = import_rules::Provider<(ScopeId, Variable), ModuleId, Symbol>;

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

    fn name(&mut self, importer: ScopeId, written: Symbol) -> Symbol {
        self.absolute_name(importer, written)
    }

    fn resolve(&mut self, importer: ScopeId, written: &str) -> Option<ModuleId> {
        self.resolve_import(importer, written)
    }

    fn package(&mut self, module: ModuleId) -> Option<ModuleId> {
        self.tree.package_of(module)
    }

    fn submodule(&mut self, package: ModuleId, name: Symbol) -> Option<ModuleId> {
        Program::submodule(self, package, name)
    }

    fn body(&mut self, module: ModuleId) -> Option<ScopeId> {
        self.tree.nodes[module].body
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
    /// What an import means, as its instruction spells it. A model sees only the libraries.
    pub(crate) fn resolve_import(&self, importer: ScopeId, written: &str) -> Option<ModuleId> {
        match self.file_body(importer) {
            Some(body) => self.tree.resolve(body, written),
            None => self.tree.resolve_in_libraries(written),
        }
    }

    /// The body of the file that a scope is in. A model has none.
    pub(crate) fn file_body(&self, scope: ScopeId) -> Option<ScopeId> {
        (!self.is_model(scope)).then(|| self.module_body(scope))
    }

    /// The module that a scope is in.
    pub(crate) fn own_module(&self, scope: ScopeId) -> Option<ModuleId> {
        Some(self.tree.module_of(self.file_body(scope)?))
    }

    pub(crate) fn submodule(&self, package: ModuleId, name: Symbol) -> Option<ModuleId> {
        self.tree.submodule(package, self.text(name))
    }

    /// The name that an import's code goes by if it has no source. Lowering has interned it.
    pub fn absolute_name(&self, importer: ScopeId, written: Symbol) -> Symbol {
        let text = Some(self.text(written)).filter(|text| text.starts_with('.'));
        text.and_then(|text| self.interner.find(&self.module_of(importer).source.absolute_name(text)))
            .unwrap_or(written)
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
            Definition::ImportFrom(package, name) => self.submodule(import(package)?, module.symbol(name)),
            _ => self.submodule(self.own_module(body)?, module.symbol(self.scope(body).variables[*variable].name)),
        };
        path.iter().try_fold(first?, |package, &name| self.submodule(package, module.symbol(name)))
    }

    /// Whether a module's `__all__` has a name, if it is written out in full.
    fn lists_in_full(&self, module: ModuleId, name: Symbol) -> Option<bool> {
        let module = self.module_of(self.tree.nodes[module].body?);
        let exports = module.exports.as_ref().filter(|exports| !exports.is_computed && exports.included.is_empty())?;
        Some(exports.listed.iter().any(|&listed| module.symbol(listed) == name))
    }
}
