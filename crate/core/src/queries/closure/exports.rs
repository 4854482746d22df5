//! What a project offers to code that is not at hand.

use callscope_ir::Order;
use callscope_ir::mentions::{Binding, HOLE, Mention, Mentions, Text};

use super::members::Within;
use super::{Cause, Closure, ModuleId, UnitId};

/// Its `__all__`, and what a package imports for others and does not use itself.
pub(crate) fn exported_names(mentions: &Mentions, is_package: bool) -> Vec<Text> {
    let is_used = |name: &Text| {
        let mut all = mentions.units.iter().flat_map(|unit| &unit.mentions);
        all.any(|(mention, _)| matches!(mention, Mention::Path { path, .. } if path[0] == *name))
    };
    let is_imported = |binding: &Binding| matches!(binding, Binding::Member(module, _) if &**module != "__future__");
    let imported = mentions.units[0].bindings.iter().filter(|(_, all)| is_package && all.iter().any(is_imported));
    let passed_on = imported.map(|(name, _)| name).filter(|name| !name.starts_with('_') && !is_used(name));
    let mut names = Vec::from_iter(mentions.exported.iter().chain(passed_on).cloned());
    names.order();
    names
}

impl Closure<'_> {
    pub fn with_exports(mut self, modules: &[ModuleId]) -> Self {
        for &module in modules {
            let (mentions, is_package) = (self.shelf.mentions(module), self.shelf.modules[module].source.is_package);
            for name in exported_names(&mentions, is_package) {
                self.take_member(UnitId::body(module), &name, &Cause::START);
            }
            let stars = mentions.units[0].stars.iter().filter(|_| is_package);
            for source in Vec::from_iter(stars.flat_map(|star| self.imported(module, star))) {
                self.take_public_names(source);
            }
        }
        self.finish()
    }

    /// A library's user may call what its public modules offer, and any public method of an object from them.
    pub fn with_public_names(mut self, modules: &[ModuleId]) -> Self {
        modules.iter().for_each(|&module| self.take_public_names(module));
        self.hand_everything_over(Within::Application, &Cause::START);
        self.mutators.note_store(&HOLE.to_string());
        self.finish()
    }

    fn take_public_names(&mut self, module: ModuleId) {
        if self.shelf.is_own(module) && self.shelf.mentions(module).exported.is_empty() {
            self.take_fitting(UnitId::body(module), &HOLE.to_string(), true, &Cause::START);
        }
    }
}
