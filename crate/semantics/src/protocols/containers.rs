//! Lists, tuples, sets and dictionaries.
//!
//! An item stored under a constant key is kept under that key; any other is *loose*. A constant key reads its own items
//! and the loose ones, and any other key reads them all.

use callscope_ir::Window;

use super::calls::CallSite;
use super::special::{self, Fallback};
use super::{Action, Goal, iteration, pass_on_unknown};
use crate::world::Builtin;
use crate::{At, Feature, Place, Solver, Update, Value, ValueId, Var, World};

/// Copying may shift a position further each time round a loop. Past this, the item becomes loose.
const MAX_SHIFTED_POSITION: i64 = 16;

#[derive(Clone, Copy, Debug)]
pub(super) enum Key {
    Fixed(ValueId),
    Computed(Var),
}

pub(super) fn new<'p>(s: &mut impl Solver<'p>, kind: Builtin, at: At) -> ValueId {
    let class = s.world().types.class(kind);
    if kind == Builtin::Generator { s.world().instance(class, Some(at)) } else { s.allocate(class, at) }
}

fn is_tracked_key(world: &World, key: ValueId) -> bool {
    world.policy.has_item_keys && matches!(world.value(key), Value::Int(_) | Value::Str(_))
}

fn flow_from<'p>(s: &mut impl Solver<'p>, place: Place, goal: Goal) {
    let values = s.read(place);
    s.flow(values, goal.result);
}

pub(super) fn read<'p>(s: &mut impl Solver<'p>, goal: Goal, container: ValueId, key: Key) {
    match key {
        Key::Computed(keys) if s.world().policy.has_item_keys => s.each(keys, goal.rule(Action::ReadKey { container })),
        Key::Computed(_) => read_key(s, goal, container, ValueId::UNKNOWN),
        Key::Fixed(key) => read_key(s, goal, container, key),
    }
}

pub(super) fn read_key<'p>(s: &mut impl Solver<'p>, goal: Goal, container: ValueId, key: ValueId) {
    let has_computed_keys = s.world().has(Feature::ComputedKeys);
    if is_tracked_key(s.world(), key) {
        flow_from(s, Place::Item(container, key), goal);
        if has_computed_keys {
            flow_from(s, Place::LooseItems(container), goal);
        }
    } else if has_computed_keys {
        flow_from(s, Place::AllItems(container), goal);
    } else {
        s.add(ValueId::UNKNOWN, goal.result);
    }
}

pub(super) fn write<'p>(s: &mut impl Solver<'p>, goal: Goal, container: ValueId, key: Key, item: Var, replaces: bool) {
    match key {
        Key::Fixed(key) => write_key(s, container, key, item, replaces),
        Key::Computed(keys) => {
            // Even while no key is known, a loop over the container will meet the item.
            s.write(Place::AllItems(container), item, Update::Add);
            s.each(keys, goal.rule(Action::WriteKey { container, item, replaces }));
        }
    }
}

pub(super) fn write_key<'p>(s: &mut impl Solver<'p>, container: ValueId, key: ValueId, item: Var, replaces: bool) {
    let keys = s.constant(key);
    s.write(Place::Keys(container), keys, Update::Add);
    s.write(Place::AllItems(container), item, Update::Add);
    if is_tracked_key(s.world(), key) {
        s.write(Place::Item(container, key), item, if replaces { Update::Replace } else { Update::Add });
    } else if s.world().policy.has_item_keys {
        s.write(Place::LooseItems(container), item, Update::Add);
    }
}

pub(super) fn add_loose<'p>(s: &mut impl Solver<'p>, container: ValueId, item: Var) {
    let world = s.world();
    let is_dict = world.builtin_type(container) == Some(Builtin::Dict);
    let key = if is_dict { ValueId::UNKNOWN } else { world.types.any(Builtin::Int) };
    write_key(s, container, key, item, false);
}

pub(super) fn get_item<'p>(s: &mut impl Solver<'p>, goal: Goal, object: ValueId, key: Key, call: CallSite) {
    let world = s.world();
    match (world.builtin_type(object), world.value(object)) {
        (Some(builtin), _) if builtin.is_container() => read(s, goal, object, key),
        (Some(builtin @ (Builtin::Str | Builtin::Bytes)), _) => iteration::character(s, goal, builtin),
        (Some(_), _) => {}
        (_, Value::Instance { .. }) => subscript(s, goal, object, call),
        // `Box[int]` is still `Box`.
        (_, Value::Class(_)) => {
            s.add(object, goal.result);
            generic_class(s, goal, object, call);
        }
        (_, Value::External { path, .. }) if world.path(path).looks_like_class || world.path(path).is_builtin => {
            s.add(object, goal.result);
        }
        _ => pass_on_unknown(s, goal, object),
    }
}

fn generic_class<'p>(s: &mut impl Solver<'p>, goal: Goal, class: ValueId, call: CallSite) {
    let world = s.world();
    let names = &world.program.library.names;
    if world.has(Feature::Operators) && !world.is_model_class(class) {
        if world.program.is_class_member(names.class_getitem) {
            let found = super::lookup::lookup(s, goal.at, class, names.class_getitem);
            s.each(found, goal.rule(Action::Special { receiver: class, call, fallback: Fallback::OnlyProject }));
        }
        special::call_project(s, goal, class, names.getitem, call);
    }
}

fn subscript<'p>(s: &mut impl Solver<'p>, goal: Goal, instance: ValueId, call: CallSite) {
    let world = s.world();
    if world.has(Feature::Operators) {
        let name = world.program.library.names.getitem;
        special::call(s, goal, instance, name, call, Fallback::Nothing);
    } else {
        s.add(ValueId::UNKNOWN, goal.result);
    }
}

pub(super) fn set_item<'p>(s: &mut impl Solver<'p>, goal: Goal, object: ValueId, key: Key, item: Var, call: CallSite) {
    let world = s.world();
    match world.builtin_type(object) {
        Some(Builtin::List | Builtin::Dict) => write(s, goal, object, key, item, true),
        None if world.has(Feature::Operators) => {
            let name = world.program.library.names.setitem;
            special::call(s, goal, object, name, call, Fallback::Nothing);
        }
        _ => {}
    }
}

pub(super) fn slice<'p>(s: &mut impl Solver<'p>, goal: Goal, object: ValueId, window: Option<Window>, call: CallSite) {
    let world = s.world();
    match (world.builtin_type(object), world.value(object)) {
        (Some(builtin @ (Builtin::List | Builtin::Tuple)), _) => {
            let part = new(s, builtin, goal.at);
            match window {
                Some(window) => copy_items(s, goal, object, part, -(window.start as i16), window),
                None => copy_loosely(s, goal, object, part),
            }
            s.add(part, goal.result);
        }
        (Some(builtin @ (Builtin::Str | Builtin::Bytes)), _) => {
            let text = world.builtin_result(builtin);
            s.add(text, goal.result);
        }
        (None, Value::Instance { .. }) => subscript(s, goal, object, call),
        _ => pass_on_unknown(s, goal, object),
    }
}

/// One item of `a, b = sequence`, of `*sequence` or of `**mapping`.
pub(super) fn unpack<'p>(s: &mut impl Solver<'p>, goal: Goal, container: ValueId, key: ValueId) {
    let world = s.world();
    match (world.value(key), world.value(container), world.builtin_type(container)) {
        (Value::Str(_), Value::Instance { .. }, None | Some(Builtin::Dict)) => read_key(s, goal, container, key),
        (Value::Str(_), ..) => pass_on_unknown(s, goal, container),
        (_, _, Some(Builtin::List | Builtin::Tuple)) => read_key(s, goal, container, key),
        _ => iteration::iterate(s, goal, container, false),
    }
}

/// `{**source}`
pub(super) fn merge<'p>(s: &mut impl Solver<'p>, goal: Goal, to: ValueId, source: Var) {
    if let Value::Instance { .. } = s.world().value(to) {
        s.each(source, goal.rule(Action::CopyItems { to, shift: 0, window: Window::from(0) }));
    }
}

/// Copies items key by key. Positions outside the window are left out, and the others are shifted.
pub(super) fn copy_items<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    from: ValueId,
    to: ValueId,
    shift: i16,
    window: Window,
) {
    let world = s.world();
    let is_sequence = |value| matches!(world.builtin_type(value), Some(Builtin::List | Builtin::Tuple));
    let is_mapping =
        |value| world.class_of(value).is_some() && matches!(world.builtin_type(value), None | Some(Builtin::Dict));
    if (is_sequence(from) && is_sequence(to)) || (is_mapping(from) && is_mapping(to)) {
        let keys = s.read(Place::Keys(from));
        s.each(keys, goal.rule(Action::CopyKey { from, to, shift, window }));
    } else if is_sequence(to) {
        copy_loosely(s, goal, from, to);
    } else if world.class_of(from).is_none() {
        let unknown = s.constant(ValueId::UNKNOWN);
        add_loose(s, to, unknown);
    }
}

pub(super) fn copy_key<'p>(
    s: &mut impl Solver<'p>,
    key: ValueId,
    from: ValueId,
    to: ValueId,
    shift: i16,
    window: Window,
) {
    let world = s.world();
    let (source, key) = match world.value(key) {
        _ if !is_tracked_key(world, key) => (Place::AllItems(from), key),
        Value::Int(position) if !(window.start.into()..window.stop.into()).contains(&position) => return,
        Value::Int(position) if shift != 0 => {
            let shifted = i64::from(position) + i64::from(shift);
            let is_kept = shift < 0 || shifted <= MAX_SHIFTED_POSITION;
            let shifted =
                if is_kept { world.intern(Value::Int(shifted as u32)) } else { world.types.any(Builtin::Int) };
            (Place::Item(from, key), shifted)
        }
        _ => (Place::Item(from, key), key),
    };
    let item = s.read(source);
    write_key(s, to, key, item, false);
}

/// Adds everything that iterating over `from` gives.
pub(super) fn copy_loosely<'p>(s: &mut impl Solver<'p>, goal: Goal, from: ValueId, to: ValueId) {
    let items = s.fresh();
    iteration::iterate(s, goal.filling(items), from, false);
    add_loose(s, to, items);
}
