//! Finding a name along a class's method resolution order.

use callscope_ir::{Module, Op, Operand, Symbol};

use super::{Action, Goal, records};

use crate::world::Builtin;
use crate::{At, Feature, FrameId, Place, Shared, Solver, Value, ValueId, Var, World};

/// The possible method resolution orders of a class.
pub(super) fn lineages<'p>(s: &mut impl Solver<'p>, class: ValueId) -> Var {
    match s.world().value(class) {
        Value::Class(body) if s.world().is_model_frame(body) => {
            let lineage = model_lineage(s.world(), class, body);
            s.constant(lineage)
        }
        _ => s.read(Place::Lineages(class)),
    }
}

/// A model class has at most one base, which is read from its `class` statement.
fn model_lineage(world: &mut World, class: ValueId, body: FrameId) -> ValueId {
    if let Some(&known) = world.known_lineages(class).first() {
        return known;
    }
    let (program, id) = (world.program, world.scope_id(body));
    let module = program.scope_beside(id, Module::BODY);
    let base = program.scope(module).instructions.iter().find_map(|instruction| match &instruction.op {
        Op::Class { scope, arguments, .. } if program.scope_beside(id, *scope) == id => {
            match arguments.first()?.value {
                Operand::Local(global) => Some(world.model_global(module, global)),
                _ => None,
            }
        }
        _ => None,
    });
    let rest = base.and_then(|base| match world.value(base) {
        Value::Class(body) => Some(model_lineage(world, base, body)),
        _ => None,
    });
    world.linearise(class, rest.as_slice(), None)
}

/// What a class, or the first ancestor that has it, holds under a name. [`ValueId::MISSING`] if none has.
pub(super) fn lookup<'p>(s: &mut impl Solver<'p>, at: At, class: ValueId, name: Symbol) -> Var {
    let world = s.world();
    if let Value::Class(body) = world.value(class)
        && !world.is_model_frame(body)
        && let Some(member) = world.scope(body).member(name)
    {
        let place = records::member_place(world, body, member, name);
        return s.read(place);
    }
    let (found, is_new) = s.shared(Shared::Lookup(class, name));
    if is_new {
        let lineages = lineages(s, class);
        s.each(lineages, Goal { at, result: found }.rule(Action::Search { name }));
    }
    found
}

pub(super) fn search<'p>(s: &mut impl Solver<'p>, goal: Goal, mut lineage: Option<ValueId>, name: Symbol) {
    let program = s.world().program;
    let mut first_without_source = None;
    let mut is_instance_attribute = false;
    while let Some((class, rest)) = s.world().split_lineage(lineage) {
        let here = std::mem::replace(&mut lineage, rest);
        s.world().spend(1);
        let Value::Class(body) = s.world().value(class) else {
            first_without_source = first_without_source.or(Some(class));
            continue;
        };
        let scope = s.world().scope_id(body);
        if program.is_model(scope) {
            if let Some(method) = model_method(s.world(), class, name) {
                return s.add(method, goal.result);
            }
            continue;
        }
        let member =
            program.scope(scope).member(name).map(|member| records::member_place(s.world(), body, member, name));
        if let (None, Some(here)) = (member, here)
            && name == program.library.names.init
            && records::is_record(s.world(), body)
        {
            let generated = s.world().intern(Value::RecordInit(here));
            return s.add(generated, goal.result);
        }
        // A dataclass's generated `__repr__` and `__eq__` hide the inherited ones.
        let is_generated = name == program.library.names.repr || name == program.library.names.eq;
        if member.is_none() && is_generated && records::is_record(s.world(), body) {
            return s.add(ValueId::UNKNOWN, goal.result);
        }
        if member.is_some() || program.is_assignable(name) {
            let values = s.read(member.unwrap_or(Place::Field(class, name)));
            s.flow(values, goal.result);
        }
        if member.is_some() {
            return;
        }
        is_instance_attribute |= program.has_instance_attribute(scope, name);
        is_instance_attribute |=
            records::is_record(s.world(), body) && program.scope(scope).variable_named(name).is_some();
    }
    if is_instance_attribute {
        return;
    }
    let world = s.world();
    let found = match first_without_source.map(|base| world.value(base)) {
        Some(Value::External { path, .. }) if !world.path(path).is_builtin => {
            let path = world.extend_path(path, name);
            world.intern(Value::Inherited(path))
        }
        base => {
            let otherwise = if base.is_some() { ValueId::UNKNOWN } else { ValueId::MISSING };
            model_method(world, world.types.class(Builtin::Object), name).unwrap_or(otherwise)
        }
    };
    s.add(found, goal.result);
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
    let world = s.world();
    let own = world.split_lineage(Some(lineage));
    let mut links = std::iter::successors(own, |&(_, rest)| world.split_lineage(rest));
    let is_receivers_own = own.is_some_and(|(first, _)| first == receiver);
    let Some((_, rest)) = links.find(|&(ancestor, _)| ancestor == class) else {
        // In a method of a metaclass, the receiver is a class.
        if let Some(metaclass) = world.metaclass(lineage).filter(|_| is_receivers_own) {
            let lineages = lineages(s, metaclass);
            s.each(lineages, goal.rule(Action::SearchAfter { class, receiver, name }));
        }
        return;
    };
    let (found, is_new) = s.shared(Shared::Lookup(rest.unwrap_or(ValueId::MISSING), name));
    if is_new {
        search(s, goal.filling(found), rest, name);
    }
    let bind =
        if is_receivers_own { Action::BindToClass { class: receiver, name } } else { Action::Bind { receiver, name } };
    s.each(found, goal.rule(bind));
}

/// What the metaclass of a class holds under a name.
pub(super) fn lookup_in_metaclass<'p>(s: &mut impl Solver<'p>, at: At, class: ValueId, name: Symbol) -> Var {
    let (found, lineages) = (s.fresh(), lineages(s, class));
    s.each(lineages, Goal { at, result: found }.rule(Action::SearchMetaclass { name }));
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
