//! Lists, tuples, sets and dictionaries.
//!
//! An item stored under a constant key is kept under that key; any other is *loose*. A constant key reads its own items
//! and the loose ones, and any other key reads them all.

use callscope_ir::{Op, Operand, Window};

use super::calls::CallSite;
use super::special::{self, Fallback};
use super::{Action, Goal, comparisons, generated_classes, iteration, pass_on_unknown, reflection};
use crate::world::Builtin;
use crate::{At, Feature, Fit, Place, Solver, Update, Value, ValueId, Var, World};

/// Copying may shift a position further each time round a loop. Past this, the item becomes loose.
const MAX_SHIFTED_POSITION: i64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Fixed(ValueId),
    Computed(Var),
}

pub(super) fn new<'p>(s: &mut impl Solver<'p>, kind: Builtin, at: At) -> ValueId {
    let class = s.world().types.class(kind);
    if kind == Builtin::Generator { s.world().instance(class, Some(at)) } else { s.allocate(class, at) }
}

fn is_tracked_key(world: &World, key: ValueId) -> bool {
    world.policy.has_item_keys
        && (matches!(world.value(key), Value::Int(_) | Value::Str(_)) || generated_classes::is_member(world, key))
}

/// A list may have grown, which moves every position from the end but keeps its last item among the loose ones.
fn position_from_start(world: &mut World, sequence: ValueId, key: ValueId) -> Option<ValueId> {
    let Value::FromEnd(distance) = world.value(key) else { return None };
    let is_fixed = distance == 1 || world.builtin_type(sequence) == Some(Builtin::Tuple);
    let position = world
        .written_length(sequence)
        .filter(|_| is_fixed && world.has(Feature::BuiltinResults))?
        .checked_sub(distance)?;
    Some(world.intern(Value::Int(position)))
}

fn flow_from<'p>(s: &mut impl Solver<'p>, place: Place, goal: Goal) {
    let values = s.read(place);
    s.flow(values, goal.result);
}

pub(super) fn read<'p>(s: &mut impl Solver<'p>, goal: Goal, container: ValueId, key: Key) {
    if let Key::Computed(keys) = key {
        comparisons::hash_keys(s, goal, container, keys, true);
    }
    match key {
        Key::Computed(keys) if s.world().policy.has_item_keys => s.each(keys, goal.rule(Action::ReadKey { container })),
        Key::Computed(_) => read_key(s, goal, container, ValueId::UNKNOWN),
        Key::Fixed(key) => read_key(s, goal, container, key),
    }
}

pub(super) fn read_key<'p>(s: &mut impl Solver<'p>, goal: Goal, container: ValueId, key: ValueId) {
    let world = s.world();
    if let Value::Namespace(owner) = world.value(container) {
        return reflection::read_namespace(s, goal, owner, key);
    }
    let key = position_from_start(world, container, key).unwrap_or(key);
    let has_computed_keys = world.has(Feature::ComputedKeys);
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

/// A `frozenset` and any other subclass too.
pub(super) fn is_set(world: &World, container: ValueId) -> bool {
    match (world.builtin_type(container), world.class_of(container)) {
        (None, Some(class)) => world.inherits(class, world.builtin_scope(Builtin::Set)) == Fit::Yes,
        (builtin, _) => builtin == Some(Builtin::Set),
    }
}

pub(super) fn write<'p>(s: &mut impl Solver<'p>, goal: Goal, container: ValueId, key: Key, item: Var, replaces: bool) {
    match key {
        _ if is_set(s.world(), container) => comparisons::hash_keys(s, goal, container, item, false),
        Key::Computed(keys) => comparisons::hash_keys(s, goal, container, keys, false),
        Key::Fixed(_) => {}
    }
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
    let world = s.world();
    if let (Value::Namespace(owner), Value::Str(name)) = (world.value(container), world.value(key)) {
        let place = reflection::namespace_place(world, owner, name);
        reflection::rewrite(s, owner);
        return super::lookup::write_attribute(s, place, item, Update::Add);
    }
    if !matches!(
        world.builtin_type(container),
        Some(Builtin::List | Builtin::Tuple | Builtin::Set | Builtin::Generator)
    ) {
        let keys = s.constant(key);
        s.write(Place::Keys(container), keys, Update::Add);
    }
    s.write(Place::AllItems(container), item, Update::Add);
    if is_tracked_key(s.world(), key) {
        s.write(Place::Item(container, key), item, if replaces { Update::Replace } else { Update::Add });
        let used = s.world().intern(Value::Key(key));
        let used = s.constant(used);
        s.write(Place::UsedKeys(container), used, Update::Add);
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
        (_, Value::Class(_)) if generated_classes::is_enum(world, object) => read(s, goal, object, key),
        // `Box[int]` is still `Box`.
        (_, Value::Class(_)) => generic_class(s, goal, object, call),
        (_, Value::External { path, .. }) if world.path(path).looks_like_class || world.path(path).is_builtin => {
            s.add(object, goal.result);
        }
        (_, Value::External { path, .. })
            if world.path(path).text == "sys.modules" && world.has(Feature::ComputedNames) =>
        {
            let names = call.arguments(s)[0].values;
            s.each(names, goal.rule(Action::LoadedModule));
        }
        _ => {
            let getitem = world.program.library.names.getitem;
            if !super::externals::special(s, goal, object, getitem) {
                pass_on_unknown(s, goal, object);
            }
        }
    }
}

fn generic_class<'p>(s: &mut impl Solver<'p>, goal: Goal, class: ValueId, call: CallSite) {
    let world = s.world();
    let names = &world.program.library.names;
    if !world.has(Feature::Operators) || world.is_model_class(class) {
        return s.add(class, goal.result);
    }
    let may_be_overridden = world.has(Feature::Metaclasses) && world.program.is_class_member(names.getitem);
    if world.program.is_class_member(names.class_getitem) {
        let found = super::lookup::lookup(s, goal.at, class, names.class_getitem);
        s.each(found, goal.rule(Action::Special { receiver: class, call, fallback: Fallback::OnlyProject }));
    }
    if may_be_overridden {
        special::call(s, goal, class, names.getitem, call, Fallback::Receiver);
    } else {
        s.add(class, goal.result);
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

pub(super) fn set_item<'p>(s: &mut impl Solver<'p>, goal: Goal, object: ValueId, key: Key, call: CallSite) {
    let item = call.arguments(s)[1].values;
    let world = s.world();
    match world.builtin_type(object) {
        // A slice, which may change the length.
        Some(Builtin::List) if key == Key::Fixed(ValueId::UNKNOWN) && world.has(Feature::Operators) => {
            write(s, goal, object, key, item, true);
            shift(s, object);
        }
        Some(Builtin::List | Builtin::Dict) => write(s, goal, object, key, item, true),
        None if world.has(Feature::Operators) => {
            let name = world.program.library.names.setitem;
            special::call(s, goal, object, name, call, Fallback::Nothing);
            super::handovers::store(s, goal, object, item);
        }
        _ => {}
    }
}

pub(super) fn delete_item<'p>(s: &mut impl Solver<'p>, goal: Goal, object: ValueId, call: CallSite) {
    if s.world().builtin_type(object) == Some(Builtin::List) {
        return shift(s, object);
    }
    let name = s.world().program.library.names.delitem;
    special::call(s, goal, object, name, call, Fallback::Nothing);
}

/// Any item of a list may now be at any position.
pub(super) fn shift<'p>(s: &mut impl Solver<'p>, list: ValueId) {
    if s.world().policy.has_item_keys {
        let items = s.read(Place::AllItems(list));
        s.write(Place::LooseItems(list), items, Update::Add);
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
        (Value::Str(_), Value::Instance { .. } | Value::Namespace(_), None | Some(Builtin::Dict)) => {
            read_key(s, goal, container, key)
        }
        (Value::Str(_), ..) => pass_on_unknown(s, goal, container),
        (_, _, Some(Builtin::List | Builtin::Tuple)) => read_key(s, goal, container, key),
        (_, Value::Instance { class, .. }, None) if generated_classes::is_named_tuple(world, class) => {
            read_key(s, goal, container, key)
        }
        _ => iteration::iterate(s, goal, container, false),
    }
}

/// `{**source}`
pub(super) fn merge<'p>(s: &mut impl Solver<'p>, goal: Goal, to: ValueId, source: Var) {
    if let Value::Instance { .. } | Value::Namespace(_) = s.world().value(to) {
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
    if (is_sequence(from) && (is_sequence(to) || world.builtin_type(to).is_none()))
        || (is_mapping(from) && is_mapping(to))
    {
        let (has_keys, has_item_keys) = (is_mapping(from), world.policy.has_item_keys);
        let loose = s.read(if has_item_keys { Place::LooseItems(from) } else { Place::AllItems(from) });
        s.write(Place::AllItems(to), loose, Update::Add);
        if has_keys {
            let keys = s.read(Place::Keys(from));
            s.write(Place::Keys(to), keys, Update::Add);
        }
        if has_item_keys {
            s.write(Place::LooseItems(to), loose, Update::Add);
            let used = s.read(Place::UsedKeys(from));
            s.each(used, goal.rule(Action::CopyKey { from, to, shift, window }));
        } else if let Value::Namespace(_) = s.world().value(to) {
            let keys = s.read(Place::Keys(from));
            s.each(keys, goal.rule(Action::WriteKey { container: to, item: loose, replaces: false }));
        }
    } else if is_sequence(to) {
        copy_loosely(s, goal, from, to);
    } else if world.class_of(from).is_none() {
        let unknown = s.constant(if from.may_be_anything() { from } else { ValueId::UNKNOWN });
        add_loose(s, to, unknown);
    }
}

/// Whether a dictionary that is being put together gives a key of `from` another item, as `{**from, key: item}` and
/// `from | {key: item}` do.
fn is_overridden(world: &mut World, at: At, from: ValueId, key: ValueId) -> bool {
    let (instructions, module) =
        (&world.scope(at.frame).instructions, world.program.module_of(world.scope_id(at.frame)));
    let previous = At { instruction: at.instruction.wrapping_sub(1), ..at };
    let is_from_right = world.origin(from) == Some(previous);
    let mut is_key =
        |other: &Operand| matches!(*other, Operand::Constant(other) if world.literal(other, module) == key);
    match [previous, at].map(|at| instructions.get(at.instruction as usize).map(|instruction| &instruction.op)) {
        [_, Some(Op::Merge { except, .. })] => except.iter().any(is_key),
        [Some(Op::Container { result, entries, .. }), Some(Op::Binary { right, .. })]
            if *right == Operand::Temp(*result) && !is_from_right =>
        {
            entries.iter().any(|(other, _)| is_key(other))
        }
        _ => false,
    }
}

pub(super) fn copy_key<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    key: ValueId,
    from: ValueId,
    to: ValueId,
    shift: i16,
    window: Window,
) {
    let world = s.world();
    let Value::Key(key) = world.value(key) else { return };
    if is_overridden(world, goal.at, from, key) {
        return;
    }
    let (source, key) = match world.value(key) {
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
