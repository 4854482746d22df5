//! Modules that import their names on first use: by the table in their text, and by the object that replaces them.

use callscope_ir::{Import, Symbol};

use super::{Goal, modules};
use crate::program::Provider;
use crate::{Feature, ModuleId, Place, ScopeId, Solver, Var};

/// One lazy package may take a name from another.
const MAX_HOPS: u32 = 4;

/// What a module has put in its own place in `sys.modules`.
pub(super) fn replacement<'p>(s: &mut impl Solver<'p>, module: ModuleId) -> Option<Var> {
    let world = s.world();
    let body = world.program.tree.nodes[module].body?;
    let global = world.program.module_of(body).replacement.filter(|_| world.has(Feature::ComputedNames))?;
    let frame = world.frame_of(body);
    Some(s.read(Place::Member(frame, global)))
}

/// Gives what a module's table lists under a name, and returns whether that was found.
pub(super) fn attribute<'p>(s: &mut impl Solver<'p>, goal: Goal, module: ModuleId, name: Symbol) -> bool {
    s.world().has(Feature::ComputedNames) && listed(s, goal, module, name, MAX_HOPS)
}

fn listed<'p>(s: &mut impl Solver<'p>, goal: Goal, module: ModuleId, name: Symbol, hops: u32) -> bool {
    let program = s.world().program;
    let Some(body) = program.tree.nodes[module].body.filter(|_| hops > 0) else { return false };
    let (file, text) = (program.module_of(body), program.text(name));
    let Some(table) = &file.lazy_names else { return false };
    let mut is_found = false;
    for Import { module: written, name: original } in table.get(text).into_iter().flatten() {
        let Some(home) = find(s, goal, body, written) else { continue };
        let Some(original) = original.as_ref().and_then(|original| program.interner.find(original)) else { continue };
        let mut providers = program.providers(home, original, false);
        providers.retain(|provider| home != module && !matches!(provider, Provider::External(_)));
        if listed(s, goal, home, original, if home == module { 0 } else { hops - 1 }) || !providers.is_empty() {
            load(s, goal, home);
            providers.into_iter().for_each(|provider| modules::provide(s, goal.result, provider, original));
            is_found = true;
        } else if program.is_dependency(body) {
            // A library's module is read only as long as something asks for it.
            s.world().record_computed_import(goal.at, &program.tree.nodes[home].name);
        }
    }
    // A list of submodules is a table too.
    let is_spelled = || file.assignable_attributes.iter().any(|&spelled| file.symbol(spelled) == name);
    if file.source.is_package && !is_found && (table.contains_key(text) || is_spelled()) {
        let is_global = program.scope(body).member(name).is_some() && !table.contains_key(text);
        if let Some(submodule) = (!is_global).then(|| find(s, goal, body, &[".", text].concat())).flatten() {
            load(s, goal, submodule);
            modules::provide(s, goal.result, Provider::Submodule(submodule), name);
            is_found = true;
        }
    }
    is_found
}

/// A module of the same library that has not been read yet is asked for, and is there in the next round.
fn find<'p>(s: &mut impl Solver<'p>, goal: Goal, body: ScopeId, written: &str) -> Option<ModuleId> {
    let program = s.world().program;
    let found = program.resolve_import(body, written);
    if found.is_none() && program.is_dependency(body) && written.contains('.') {
        s.world().record_computed_import(goal.at, &program.module_of(body).source.absolute_name(written));
    }
    found
}

fn load<'p>(s: &mut impl Solver<'p>, goal: Goal, module: ModuleId) {
    let world = s.world();
    world.record_computed_import(goal.at, &world.program.tree.nodes[module].name);
    modules::run(s, module);
}
