//! Importing a module and running a class body: no calls, but they make code run.

use callscope_ir::{Interner, Module, Op, Scope, Span};
use smallvec::{SmallVec, smallvec};

use super::{ModuleId, Program, ScopeId, import_rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    Import,
    Class,
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// The body of a module or class.
    pub body: ScopeId,
    pub span: Span,
    pub kind: LinkKind,
}

/// The modules that a scope imports, each with the name that it takes from there, which may be a submodule.
pub fn imported_names<'a>(
    interner: &'a Interner,
    module: &'a Module,
    scope: &'a Scope,
) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
    let text = |name| interner.text(module.symbol(name));
    scope.instructions.iter().filter_map(move |instruction| match instruction.op {
        Op::Import { module, .. } | Op::ImportStar { module } => Some((text(module), None)),
        Op::ImportFrom { module, name, .. } => Some((text(module), Some(text(name)))),
        _ => None,
    })
}

impl Program<'_> {
    /// The bodies that run whenever a scope does.
    pub fn links(&self, scope: ScopeId) -> impl Iterator<Item = Link> {
        let symbol = move |name| self.module_of(scope).symbol(name);
        let import = move |source, taken| {
            (import_rules::bodies_imported(&mut &*self, scope, self.text(symbol(source)), taken), LinkKind::Import)
        };
        self.scope(scope).instructions.iter().flat_map(move |instruction| {
            let (bodies, kind) = match instruction.op {
                Op::Import { module, .. } | Op::ImportStar { module } => import(module, None),
                Op::ImportFrom { module, name, .. } => import(module, Some(symbol(name))),
                Op::Class { scope: class, .. } => (smallvec![self.scope_beside(scope, class)], LinkKind::Class),
                _ => (SmallVec::new(), LinkKind::Import),
            };
            bodies.into_iter().map(move |body| Link { body, span: instruction.span, kind })
        })
    }

    /// The bodies that importing a module by its name runs.
    pub fn bodies_imported(&self, importer: ScopeId, module: &str) -> impl Iterator<Item = ScopeId> {
        let imported = self.file_body(importer).and_then(|body| self.tree.resolve_computed(body, module));
        // A run records a computed import under the module's name in the graph, which may not be its import name.
        let named = self.tree.named(module).filter(|&named| Some(named) != imported);
        imported.into_iter().chain(named).flat_map(move |module| import_rules::bodies_run_by(&mut &*self, module))
    }

    /// The call graph's name for the module or folder of the application that an import means.
    pub fn own_module_imported(&self, importer: ScopeId, module: &str) -> Option<&str> {
        self.own_name(self.tree.resolve_computed(self.file_body(importer)?, module)?)
    }

    /// The same for a module in a package, which may be spread over several folders.
    pub fn own_submodule(&self, package: &str, name: &str) -> Option<&str> {
        self.own_name(self.tree.submodule(self.tree.named(package)?, name)?)
    }

    fn own_name(&self, module: ModuleId) -> Option<&str> {
        let node = &self.tree.nodes[module];
        node.body.is_none_or(|body| !self.is_dependency(body)).then_some(&node.name)
    }

    /// Whether the application itself answers an import, so that no library is asked.
    pub fn is_own_import(&self, importer: ScopeId, module: &str) -> bool {
        self.file_body(importer).is_some_and(|body| self.tree.is_own(body, module))
    }
}
