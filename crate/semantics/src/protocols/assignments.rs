//! Assigning and deleting attributes, with the hooks and descriptors that take part.

use callscope_ir::Symbol;

use super::attributes::{hook_call, may_be_descriptor};
use super::calls::{self, CallSite};
use super::lookup::{lookup, write_attribute};
use super::special::{self, Fallback};
use super::{Action, Goal, handovers, modules};
use crate::value::Wrapper;
use crate::world::Builtin;
use crate::{CallKind, Feature, Fit, Place, Solver, Update, Value, ValueId, Var};

pub(super) fn set<'p>(s: &mut impl Solver<'p>, goal: Goal, object: ValueId, name: Symbol, value: Var) {
    let world = s.world();
    let place = match world.value(object) {
        Value::Instance { .. } if name == world.program.library.names.dict && world.has(Feature::ComputedNames) => {
            let namespace = world.intern(Value::Namespace(object));
            return super::containers::merge(s, goal, namespace, value);
        }
        Value::Instance { class, .. }
            if world.types.of_class(class).is_none_or(|builtin| builtin == Builtin::Object) =>
        {
            run_hooks(s, goal, object, class, name, Some(value));
            let world = s.world();
            if world.has(Feature::Descriptors)
                && !world.is_model_frame(goal.at.frame)
                && world.program.is_intercepted(world.scope_id(goal.at.frame), name)
                && world.is_computed_member(class, name)
            {
                let found = lookup(s, goal.at, class, name);
                return s.each(found, goal.rule(Action::StoreUnlessTaken { receiver: object, name, value }));
            }
            Place::Field(object, name)
        }
        Value::Class(body) if !world.is_model_body(body) => {
            world.scope(body).member(name).map_or(Place::Field(object, name), |member| Place::Member(body, member))
        }
        Value::Module(module) => modules::place(world, module, name),
        Value::Function(..) => Place::Field(object, name),
        _ => return handovers::store(s, goal, object, value),
    };
    write_attribute(s, place, value, Update::Replace);
}

/// A data descriptor takes what is assigned, so the object does not get it.
pub(super) fn store_unless_taken<'p>(
    s: &mut impl Solver<'p>,
    found: ValueId,
    receiver: ValueId,
    name: Symbol,
    value: Var,
) {
    let world = s.world();
    if world.class_of(found).is_none_or(|class| world.defines(class, world.program.library.names.set) != Fit::Yes) {
        s.write(Place::Field(receiver, name), value, Update::Replace);
    }
}

pub(super) fn delete<'p>(s: &mut impl Solver<'p>, goal: Goal, object: ValueId, name: Symbol) {
    if let Value::Instance { class, .. } = s.world().value(object) {
        run_hooks(s, goal, object, class, name, None);
    }
}

/// The code that runs when an attribute is given a value or, without one, deleted.
fn run_hooks<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    instance: ValueId,
    class: ValueId,
    name: Symbol,
    value: Option<Var>,
) {
    let world = s.world();
    if !world.has(Feature::Descriptors) || world.is_model_frame(goal.at.frame) {
        return;
    }
    let program = world.program;
    let hook = if value.is_some() { program.library.names.setattr } else { program.library.names.delattr };
    if program.is_class_member(hook) {
        look_for_hook(s, goal, instance, hook, name, value);
    }
    if program.is_class_member(name) {
        let found = lookup(s, goal.at, class, name);
        s.each(found, goal.rule(Action::Intercept { receiver: instance, value }));
    }
}

/// Every use of an attribute looks for a hook, and very few find one. So the call is only put together once one has.
fn look_for_hook<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    receiver: ValueId,
    hook: Symbol,
    name: Symbol,
    value: Option<Var>,
) {
    let world = s.world();
    if let Some(class) = world.class_of(receiver).filter(|&class| !world.is_model_class(class)) {
        let found = lookup(s, goal.at, class, hook);
        s.each(found, goal.rule(Action::Hook { receiver, name, value }));
    }
}

pub(super) fn run_hook<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    found: ValueId,
    receiver: ValueId,
    name: Symbol,
    value: Option<Var>,
) {
    if special::is_of_project(s.world(), found) {
        let name = s.world().intern(Value::Str(name));
        let (call, ignored) = (hook_call(s, name, value), super::discarding(s, goal));
        special::call_found(s, ignored, found, receiver, call, Fallback::OnlyProject);
    }
}

pub(super) fn intercept<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    found: ValueId,
    receiver: ValueId,
    value: Option<Var>,
) {
    let world = s.world();
    let names = &world.program.library.names;
    let (accessor, hook) =
        if value.is_some() { (Wrapper::Setter, names.set) } else { (Wrapper::Deleter, names.delete) };
    match world.value(found) {
        Value::Wrapped(wrapper, function) if wrapper == accessor => {
            let call = CallSite::positional(s, CallKind::Property, value.as_slice());
            calls::call_bound(s, goal, function, receiver, call);
        }
        Value::Instance { .. } if may_be_descriptor(world, found) => {
            let call = hook_call(s, receiver, value);
            special::call(s, goal, found, hook, call, Fallback::Nothing);
        }
        _ => {}
    }
}
