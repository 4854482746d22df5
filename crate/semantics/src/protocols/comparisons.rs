//! What the built-in containers ask of their items: hashes, equality and order.

use callscope_ir::Operator;

use super::calls::CallSite;
use super::{Action, Goal, Step, discarding, each_item, special};
use crate::world::Builtin;
use crate::{CallKind, Feature, Place, Shared, Solver, Value, ValueId, Var, World};

/// Two containers of a type are compared item by item: for equality, and then by the operator itself.
pub(super) fn compare_items<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    left: ValueId,
    operator: Operator,
    call: CallSite,
) {
    let program = s.world().program;
    let names = &program.library.names;
    if program.is_class_member(names.eq) || program.is_class_member(names.operator(operator).plain) {
        let (right, ignored) = (call.arguments(s)[0].values, discarding(s, goal));
        s.each(right, ignored.rule(Action::CompareWith { left, operator }));
    }
}

pub(super) fn compare_with<'p>(s: &mut impl Solver<'p>, goal: Goal, right: ValueId, left: ValueId, operator: Operator) {
    if s.world().builtin_type(left) != s.world().builtin_type(right) {
        return;
    }
    let [(lefts, is_new), (rights, _)] = [Step::LeftItems, Step::RightItems]
        .map(|step| s.shared(Shared::Step { result: goal.result, step: step as u8 }));
    for (container, items) in [(left, lefts), (right, rights)] {
        let own = s.read(Place::AllItems(container));
        s.flow(own, items);
    }
    if is_new {
        let call = CallSite::positional(s, CallKind::Operator, &[rights]);
        let names = &s.world().program.library.names;
        s.each(lefts, goal.rule(Action::Operate { name: names.eq, call }));
        if operator.opposite().is_some() {
            let methods = names.operator(operator);
            let reflected = CallSite::positional(s, CallKind::Operator, &[lefts]);
            s.each(lefts, goal.rule(Action::Operate { name: methods.plain, call }));
            s.each(rights, goal.rule(Action::Operate { name: methods.reflected, call: reflected }));
        }
    }
}

/// `item in container`
pub(super) fn contains<'p>(s: &mut impl Solver<'p>, goal: Goal, container: ValueId, kind: Builtin, call: CallSite) {
    let sought = call.arguments(s)[0].values;
    let program = s.world().program;
    if matches!(kind, Builtin::Dict | Builtin::Set) {
        hash_keys(s, goal, container, sought, true);
    } else if program.is_class_member(program.library.names.eq) {
        let ignored = discarding(s, goal);
        each_item(s, ignored, container, Action::Operate { name: program.library.names.eq, call });
    }
}

/// A dictionary or a set hashes its keys, and compares those that it may hold already. A sequence asks for an index.
pub(super) fn hash_keys<'p>(s: &mut impl Solver<'p>, goal: Goal, container: ValueId, keys: Var, is_lookup: bool) {
    let world = s.world();
    let (kind, names) = (world.builtin_type(container), &world.program.library.names);
    let is_sequence = matches!(kind, Some(Builtin::List | Builtin::Tuple | Builtin::Generator));
    if !world.has(Feature::Operators)
        || !world.program.is_class_member(if is_sequence { names.index } else { names.hash })
    {
        return;
    }
    let (stored, is_new) = s.shared(Shared::Hashed { at: goal.at, keys, is_sequence, is_lookup });
    if is_lookup && !is_sequence {
        let place = if super::containers::is_set(s.world(), container) { Place::AllItems } else { Place::Keys };
        let own = s.read(place(container));
        s.flow(own, stored);
    }
    if is_new {
        let action = match is_sequence {
            true => Action::Operate { name: names.index, call: CallSite::empty(CallKind::Operator) },
            false => Action::Hash { stored: is_lookup.then_some(stored) },
        };
        let ignored = s.fresh();
        s.each(keys, goal.filling(ignored).rule(action));
    }
}

pub(super) fn hash<'p>(s: &mut impl Solver<'p>, goal: Goal, key: ValueId, stored: Option<Var>) {
    let world = s.world();
    let names = &world.program.library.names;
    match (world.builtin_type(key), world.value(key)) {
        (Some(Builtin::Tuple), _) if s.is_first(Shared::Visit { result: goal.result, value: key }) => {
            each_item(s, goal, key, Action::Hash { stored })
        }
        (None, Value::Instance { .. } | Value::Class(_)) => {
            special::call_project(s, goal, key, names.hash, CallSite::empty(CallKind::Operator));
            if let Some(stored) = stored.filter(|_| s.world().program.is_class_member(names.eq)) {
                s.each(stored, goal.rule(Action::Collide { key }));
            }
        }
        _ => {}
    }
}

/// Two keys are compared only if their hashes are equal, which those of unrelated types are not.
pub(super) fn collide<'p>(s: &mut impl Solver<'p>, goal: Goal, stored: ValueId, key: ValueId) {
    if may_collide(s.world(), key, stored) && s.is_first(Shared::Visit { result: goal.result, value: key }) {
        let (eq, call) = (s.world().program.library.names.eq, CallSite::empty(CallKind::Operator).after(s, &[key]));
        special::call_project(s, goal, key, eq, call);
    }
}

fn may_collide(world: &World, key: ValueId, stored: ValueId) -> bool {
    let Some((own, other)) = world.class_of(key).zip(world.class_of(stored)) else { return true };
    let ancestors = |class| world.known_lineages(class).iter().flat_map(|&lineage| world.ancestors(lineage));
    world.builtin_type(stored) == Some(Builtin::Tuple)
        || ancestors(own).any(|own| ancestors(other).any(|other| other == own))
}
