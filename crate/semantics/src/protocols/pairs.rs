//! Copying by a key that varies: each value goes under the key that it came from, and under no other.
//!
//! ```python
//! for name, value in saved.items():
//!     setattr(target, name, value)
//! ```

use super::calls::CallSite;
use super::containers::{self, Key};
use super::{Action, Goal, NativeRule};
use crate::world::Builtin;
use crate::{At, CallKind, Solver, ValueId, Var};

/// Objects that are read or written by a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keyed {
    Attributes(Var),
    Items(Var),
    /// Two sequences side by side, which are only read.
    Zipped {
        keys: Var,
        values: Var,
    },
}

/// Stores in `to` what `from` has under each key. `all` is what it has under any.
pub fn copy_by_key<'p>(s: &mut impl Solver<'p>, at: At, keys: Var, from: Keyed, all: Var, to: Keyed) {
    let ends = s.world().pairs.push_end(from, to);
    s.each(keys, Goal { at, result: all }.rule(Action::CopyByKey(ends)));
}

#[derive(Default)]
pub(crate) struct Pairs(Vec<(Keyed, Keyed)>);

impl Pairs {
    fn push_end(&mut self, from: Keyed, to: Keyed) -> u32 {
        self.0.push((from, to));
        self.0.len() as u32 - 1
    }
}

pub(super) fn copy<'p>(s: &mut impl Solver<'p>, goal: Goal, key: ValueId, ends: u32) {
    let ((from, to), all) = (s.world().pairs.0[ends as usize], goal.result);
    let (item, ignored) = (goal.filling(s.fresh()), goal.filling(s.fresh()));
    match from {
        Keyed::Attributes(objects) => super::apply(s, item.rule(Action::Native(NativeRule::GetNamed { objects })), key),
        Keyed::Items(mappings) => s.each(mappings, item.rule(Action::ItemOrAny { key, all })),
        Keyed::Zipped { keys, values } => s.each(keys, item.rule(Action::FindPosition { key, values, all })),
    }
    match to {
        Keyed::Attributes(objects) => {
            super::apply(s, ignored.rule(Action::Native(NativeRule::SetNamed { objects, value: item.result })), key)
        }
        Keyed::Items(mappings) => {
            let keys = s.constant(key);
            let call = CallSite::positional(s, CallKind::Operator, &[keys, item.result]);
            s.each(mappings, ignored.rule(Action::SetItem { key: Key::Computed(keys), call }));
        }
        Keyed::Zipped { .. } => {}
    }
}

/// Only a real dictionary is known to give what was stored under a key.
pub(super) fn item_or_any<'p>(s: &mut impl Solver<'p>, goal: Goal, mapping: ValueId, key: ValueId, all: Var) {
    match s.world().builtin_type(mapping) {
        Some(Builtin::Dict | Builtin::List | Builtin::Tuple) => containers::read_key(s, goal, mapping, key),
        Some(_) => {}
        None => s.flow(all, goal.result),
    }
}

/// The item that stands beside a name, if the names are a tuple that is written out.
pub(super) fn find_position<'p>(
    s: &mut impl Solver<'p>,
    goal: Goal,
    names: ValueId,
    key: ValueId,
    values: Var,
    all: Var,
) {
    let world = s.world();
    let written =
        if world.builtin_type(names) == Some(Builtin::Tuple) { world.written_names(names) } else { Vec::new() };
    if written.is_empty() || written.contains(&"") {
        return s.flow(all, goal.result);
    }
    let text = world.as_text(key);
    for (position, _) in (0..).zip(written).filter(|(_, name)| text.matches(name)) {
        let key = s.world().intern(crate::Value::Int(position));
        s.each(values, goal.rule(Action::ItemOrAny { key, all }));
    }
}
