//! `raise` and `except`. A handler receives every instance of its class that is raised anywhere in related code.

use super::lookup::lineages;
use super::{Action, Goal, classes, containers, then};
use crate::world::Builtin;
use crate::{Feature, Place, Solver, Update, Value, ValueId, Var};

/// Stands for `Exception` and `BaseException`.
pub(super) const ANY_EXCEPTION: ValueId = ValueId::UNKNOWN;

pub(super) fn raise<'p>(s: &mut impl Solver<'p>, goal: Goal, raised: ValueId) {
    let world = s.world();
    match world.value(raised) {
        Value::Class(_) if !world.is_model_class(raised) => {
            then(s, goal, Action::Throw, |s, made| classes::construct_without_arguments(s, made, raised));
        }
        _ => throw(s, goal, raised),
    }
}

pub(super) fn throw<'p>(s: &mut impl Solver<'p>, goal: Goal, exception: ValueId) {
    let world = s.world();
    if let Value::Instance { class, .. } = world.value(exception)
        && world.has(Feature::Exceptions)
        && world.types.of_class(class).is_none()
    {
        let lineages = lineages(s, class);
        s.each(lineages, goal.rule(Action::RaiseAs { exception }));
    }
}

pub(super) fn raise_as<'p>(s: &mut impl Solver<'p>, goal: Goal, lineage: ValueId, exception: ValueId) {
    let classes: Vec<ValueId> = s.world().ancestors(lineage).chain([ANY_EXCEPTION]).collect();
    let (exception, component) = (s.constant(exception), s.world().component_at(goal.at));
    classes.into_iter().for_each(|class| s.write(Place::Raised(class, component), exception, Update::Add));
}

/// `except classes as name`. With `except*`, the name holds a group of the exceptions.
pub(super) fn start_catch<'p>(s: &mut impl Solver<'p>, goal: Goal, classes: Var, is_group: bool) {
    let catch = Action::Catch { is_nested: false };
    if !is_group {
        return s.each(classes, goal.rule(catch));
    }
    let caught = s.fresh();
    s.each(classes, goal.filling(caught).rule(catch));
    let (group, members) = (containers::new(s, Builtin::Object, goal.at), containers::new(s, Builtin::Tuple, goal.at));
    containers::add_loose(s, members, caught);
    let (members, name) = (s.constant(members), s.world().program.library.names.exceptions);
    s.write(Place::Field(group, name), members, Update::Add);
    s.add(group, goal.result);
}

pub(super) fn catch<'p>(s: &mut impl Solver<'p>, goal: Goal, caught: ValueId, is_nested: bool) {
    let world = s.world();
    let class = match world.value(caught) {
        _ if !world.has(Feature::Exceptions) => return s.add(ValueId::UNKNOWN, goal.result),
        _ if world.builtin_type(caught) == Some(Builtin::Tuple) && !is_nested => {
            let classes = s.read(Place::AllItems(caught));
            return s.each(classes, goal.rule(Action::Catch { is_nested: true }));
        }
        Value::Class(_) => caught,
        Value::External { path, .. } => {
            let is_any = matches!(&*world.path(path).text, "<builtin>.Exception" | "<builtin>.BaseException");
            let class = if is_any { ANY_EXCEPTION } else { world.external(path, 0) };
            s.add(ValueId::UNKNOWN, goal.result);
            class
        }
        _ => return s.add(ValueId::UNKNOWN, goal.result),
    };
    let raised = raised(s, goal, class);
    s.flow(raised, goal.result);
}

pub(super) fn raised<'p>(s: &mut impl Solver<'p>, goal: Goal, class: ValueId) -> Var {
    let component = s.world().component_at(goal.at);
    s.read(Place::Raised(class, component))
}
