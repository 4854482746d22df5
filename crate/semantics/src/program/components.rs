//! Which modules are related: those of one top-level package, and those that imports connect.
//!
//! What goes by a name alone stays within such a *component*, so that unrelated code changes nothing.

use disjoint::DisjointSet;
use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::{Program, ScopeId};

const IMPORTERS: [&str; 2] = ["import_module", "__import__"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Component(pub u32);

/// The component of each scope.
pub(super) fn find(program: &Program) -> IndexVec<ScopeId, Component> {
    let mut related = DisjointSet::with_len(program.scope_count());
    let mut packages = FxHashMap::default();
    for scope in program.project_scopes() {
        let package = program.module_of(scope).source.module.split('.').next();
        related.join(scope.index(), *packages.entry(package).or_insert(scope.index()));
        program.links(scope).for_each(|link| _ = related.join(scope.index(), link.body.index()));
    }
    // A module that imports by name may mean any module that it mentions.
    let importers = IMPORTERS.map(|name| program.interner.find(name));
    for body in program.module_bodies() {
        let module = program.module_of(body);
        if module.symbols().any(|symbol| importers.contains(&Some(symbol))) {
            let named = module.symbols().filter_map(|symbol| packages.get(&program.text(symbol).split('.').next()));
            named.for_each(|&package| _ = related.join(body.index(), package));
        }
    }
    (0..program.scope_count()).map(|scope| Component(related.root_of(scope) as u32)).collect()
}
