//! Finding a name along a class's method resolution order.

use callscope_ir::Symbol;

use super::search::{Found, Search};
use super::{Action, Goal, generated_classes};

use crate::world::Builtin;
use crate::{At, Feature, Place, Shared, Solver, Update, Value, ValueId, Var, World};

/// The possible method resolution orders of a class.
pub(super) fn lineages<'p>(s: &mut impl Solver<'p>, class: ValueId) -> Var {
    match s.world().model_lineage(class) {
        Some(lineage) => s.constant(lineage),
        None => s.read(Place::Lineages(class)),
    }
}

/// What a class, or the first ancestor that has it, holds under a name. [`ValueId::MISSING`] if none has.
pub(super) fn lookup<'p, S: Solver<'p>>(s: &mut S, at: At, class: ValueId, name: Symbol) -> Var {
    let (found, is_new) = s.shared(Shared::Lookup(class, name));
    if !is_new {
        return found;
    }
    let world = s.world();
    if let Value::Class(body) = world.value(class)
        && !world.is_model_frame(body)
        && let Some(member) = world.scope(body).member(name)
        && world.program.hooks_on(world.scope_id(body)).is_empty()
    {
        let place = generated_classes::member_place(world, body, member, name);
        let values = s.read(place);
        s.keep(Shared::Lookup(class, name), values);
        return values;
    }
    let (goal, lineages) = (Goal { at, result: found }, lineages(s, class));
    if S::IS_EAGER && s.world().policy.takes_shortcuts {
        let search = Search::remembered(s.world(), class, name);
        give(s, goal, &search, class, name);
    } else {
        s.each(lineages, goal.rule(Action::Search { name }));
    }
    found
}

pub(super) fn search<'p>(s: &mut impl Solver<'p>, goal: Goal, lineage: Option<ValueId>, name: Symbol) {
    let search = Search::along(s.world(), lineage, name);
    give(s, goal, &search, lineage.unwrap_or(ValueId::MISSING), name);
}

fn give<'p>(s: &mut impl Solver<'p>, goal: Goal, search: &Search, start: ValueId, name: Symbol) {
    for &found in &search.found {
        match found {
            Found::Value(value) => s.add(value, goal.result),
            Found::Member(place) => {
                let values = s.read(place);
                s.flow(values, goal.result);
            }
        }
    }
    if search.passed.is_empty() {
        return;
    }
    if s.world().policy.takes_shortcuts {
        // Many names are assigned somewhere, and very few of them on a class.
        let is_set = s.read(Place::SetOnSomeClass(name));
        s.each(is_set, goal.rule(Action::ReadClassFields { start, name }));
    } else {
        read_class_fields(s, goal, start, name);
    }
}

/// What has been assigned to the classes that a search passes. It starts at a lineage, or at all those of a class.
pub(super) fn read_class_fields<'p>(s: &mut impl Solver<'p>, goal: Goal, start: ValueId, name: Symbol) {
    let world = s.world();
    let passed = match world.value(start) {
        Value::Lineage { .. } => Search::along(world, Some(start), name).passed,
        _ => Search::remembered(world, start, name).passed.clone(),
    };
    for class in passed {
        let values = s.read(Place::Field(class, name));
        s.flow(values, goal.result);
    }
}

/// Writes a place that may be an attribute of a class.
pub(super) fn write_attribute<'p>(s: &mut impl Solver<'p>, place: Place, values: Var, update: Update) {
    if let Place::Field(owner, name) = place
        && matches!(s.world().value(owner), Value::Class(_))
    {
        let mark = s.constant(ValueId::UNKNOWN);
        s.write(Place::SetOnSomeClass(name), mark, Update::Add);
    }
    s.write(place, values, update);
}

/// A method that a model class itself defines.
pub(super) fn model_method(world: &mut World, class: ValueId, name: Symbol) -> Option<ValueId> {
    let Value::Class(body) = world.value(class) else { return None };
    let method = world.program.library.method(world.scope_id(body), name)?;
    Some(if world.has(Feature::BuiltinMethods) {
        world.intern(Value::Function(method, body))
    } else {
        ValueId::UNKNOWN
    })
}

/// `super().name`: the search starts after `class` in the lineage of the receiver.
pub(super) fn search_after<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    lineage: ValueId,
    class: ValueId,
    receiver: ValueId,
    name: Symbol,
) {
    let is_class = s.world().split_lineage(Some(lineage)).is_some_and(|(first, _)| first == receiver);
    let bind = if is_class { Action::BindToClass { class: receiver, name } } else { Action::Bind { receiver, name } };
    // In a method of a metaclass, the receiver is a class. The search ends there: imprecision can make a class its own
    // metaclass.
    if !bind_after(s, goal, lineage, class, name, bind)
        && let Some(metaclass) = s.world().metaclass(lineage).filter(|_| is_class)
    {
        let lineages = lineages(s, metaclass);
        s.each(lineages, goal.rule(Action::SearchMetaclassAfter { class, receiver, name }));
    }
}

/// Binds what a lineage has under a name after `class`. Returns whether the class is in it.
pub(super) fn bind_after<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    lineage: ValueId,
    class: ValueId,
    name: Symbol,
    bind: Action,
) -> bool {
    let world = s.world();
    let mut links = std::iter::successors(world.split_lineage(Some(lineage)), |&(_, rest)| world.split_lineage(rest));
    let Some((_, rest)) = links.find(|&(ancestor, _)| ancestor == class) else { return false };
    let found = lookup_along(s, goal, rest, name);
    s.each(found, goal.rule(bind));
    true
}

/// What one lineage holds under a name.
pub(super) fn lookup_along<'p>(s: &mut impl Solver<'p>, goal: Goal, lineage: Option<ValueId>, name: Symbol) -> Var {
    let (found, is_new) = s.shared(Shared::Lookup(lineage.unwrap_or(ValueId::MISSING), name));
    if is_new {
        search(s, goal.filling(found), lineage, name);
    }
    found
}

/// What the metaclass of a class holds under a name.
pub(super) fn lookup_in_metaclass<'p>(s: &mut impl Solver<'p>, at: At, class: ValueId, name: Symbol) -> Var {
    let (found, is_new) = match s.world().policy.takes_shortcuts {
        true => s.shared(Shared::MetaclassLookup(class, name)),
        false => (s.fresh(), true),
    };
    if is_new {
        let lineages = lineages(s, class);
        s.each(lineages, Goal { at, result: found }.rule(Action::SearchMetaclass { name }));
    }
    found
}

pub(super) fn search_metaclass<'p>(s: &mut impl Solver<'p>, goal: Goal, lineage: ValueId, name: Symbol) {
    match s.world().metaclass(lineage) {
        Some(metaclass) => {
            let found = lookup(s, goal.at, metaclass, name);
            s.flow(found, goal.result);
        }
        None => {
            let world = s.world();
            // Of `type`'s own methods, only this one says something about the program.
            let found = (world.text(name) == "__subclasses__")
                .then(|| model_method(world, world.types.class(Builtin::Type), name));
            s.add(found.flatten().unwrap_or(ValueId::MISSING), goal.result);
        }
    }
}

/// Where an instance is its class, a field set on any ancestor's instance is inherited too.
pub(super) fn inherit_fields<'p>(s: &mut impl Solver<'p>, goal: Goal, mut lineage: ValueId, name: Symbol) {
    while let Some((class, rest)) = s.world().split_lineage(Some(lineage)) {
        let instance = s.world().instance(class, None);
        let field = s.read(Place::Field(instance, name));
        s.flow(field, goal.result);
        lineage = rest.unwrap_or(ValueId::MISSING);
    }
}
