//! What is given to code without source may be called by it.

use callscope_ir::ScopeKind;

use super::calls::CallSite;
use super::lookup::{lineages, lookup};
use super::{Action, Goal, each_item};
use crate::value::PathId;
use crate::{Feature, Solver, Value, ValueId, Var, World};

/// As deep as `routes=[("/", view)]`. A container may hold itself.
const MAX_DEPTH: u8 = 2;

/// Who is given something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Taker {
    /// Its name, if that is known.
    via: Option<PathId>,
    depth: u8,
}

impl Taker {
    pub fn new(via: Option<PathId>) -> Self {
        Self { via, depth: 0 }
    }
}

pub(super) fn give_arguments<'p>(s: &mut impl Solver<'p>, goal: Goal, via: Option<PathId>, call: CallSite) {
    call.arguments(s).into_iter().for_each(|argument| give_all(s, goal, via, argument.values));
}

pub(super) fn give_all<'p>(s: &mut impl Solver<'p>, goal: Goal, via: Option<PathId>, values: Var) {
    let world = s.world();
    if world.has(Feature::Libraries) && via.is_none_or(|via| !world.path(via).is_builtin) {
        s.each(values, goal.rule(Action::HandOver(Taker::new(via))));
    }
}

pub(super) fn give<'p>(s: &mut impl Solver<'p>, goal: Goal, value: ValueId, taker: Taker) {
    let world = s.world();
    match world.value(value) {
        Value::Function(scope, _) if !world.program.is_model(scope) => world.record_handover(goal.at, scope, taker.via),
        Value::Method { function, .. } | Value::Wrapped(_, function) => give(s, goal, function, taker),
        Value::Instance { .. } if world.builtin_type(value).is_some_and(|builtin| builtin.is_container()) => {
            if taker.depth < MAX_DEPTH {
                each_item(s, goal, value, Action::HandOver(Taker { depth: taker.depth + 1, ..taker }));
            }
        }
        Value::Instance { class, .. } if taker.via.is_some() => give_methods(s, goal, class, taker),
        Value::Class(_) if taker.via.is_some() => give_methods(s, goal, value, taker),
        _ => {}
    }
}

fn give_methods<'p>(s: &mut impl Solver<'p>, goal: Goal, class: ValueId, taker: Taker) {
    if !s.world().is_model_class(class) {
        let lineages = lineages(s, class);
        s.each(lineages, goal.rule(Action::HandOverMethods(taker)));
    }
}

pub(super) fn give_methods_along<'p>(s: &mut impl Solver<'p>, goal: Goal, lineage: ValueId, taker: Taker) {
    let world: &World = s.world();
    let Some((class, _)) = world.split_lineage(Some(lineage)) else { return };
    let mut names = Vec::new();
    for ancestor in world.ancestors(lineage) {
        let Value::Class(body) = world.value(ancestor) else { continue };
        let (program, id) = (world.program, world.scope_id(body));
        for member in program.scope(id).variables.iter().filter(|_| !program.is_model(id)) {
            let name = program.module_of(id).symbol(member.name);
            let is_method = matches!(member.definition, callscope_ir::Definition::Scope(local) if program.scope(program.scope_beside(id, local)).kind == ScopeKind::Function);
            if is_method && !program.text(name).starts_with('_') {
                names.push(name);
            }
        }
    }
    for name in names {
        let found = lookup(s, goal.at, class, name);
        s.each(found, goal.rule(Action::HandOver(Taker { depth: MAX_DEPTH, ..taker })));
    }
}
