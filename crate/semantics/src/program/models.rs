//! Where the models meet the source of a library. The application's own code is never replaced.

use callscope_ir::{ScopeKind, Symbol};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{ModuleId, Named, Program, ScopeId};

/// The models that work beside each function or class with source.
pub(super) type HookedSource = FxHashMap<ScopeId, SmallVec<[ScopeId; 1]>>;

impl Program<'_> {
    /// A model names a symbol as its users do, which is seldom where it is defined.
    pub(super) fn find_hooked_source(&self) -> HookedSource {
        let mut hooked = HookedSource::default();
        for (name, hook) in self.library.hooks().filter(|_| self.first_dependency.index() < self.scope_count()) {
            if let Some(Named::Scope(real)) = self.follow_name(name)
                && self.is_dependency(real)
                && self.scope(real).kind != ScopeKind::Module
                && !hooked.entry(real).or_default().contains(&hook)
            {
                hooked.entry(real).or_default().push(hook);
            }
        }
        hooked
    }

    #[inline]
    pub(crate) fn hooks_on(&self, scope: ScopeId) -> &[ScopeId] {
        self.hooked_source.get(&scope).map_or(&[], |hooks| hooks)
    }

    /// The dotted name of `module.name` and its model, if the module is a library's and there is one.
    pub(crate) fn model_in(&self, module: ModuleId, name: Symbol) -> Option<(String, ScopeId)> {
        let node = &self.tree.nodes[module];
        node.body.filter(|&body| self.is_dependency(body))?;
        let path = [&node.name, self.text(name)].join(".");
        self.library.named(&path).map(|model| (path, model))
    }

    /// The name, if that model replaces the symbol.
    pub(crate) fn replaced(&self, module: ModuleId, name: Symbol) -> Option<String> {
        self.model_in(module, name).filter(|&(_, model)| !self.library.role(model).is_beside).map(|(path, _)| path)
    }
}
